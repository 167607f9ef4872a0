#include "render/species/mesh/trunk_foot.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/growth/trunk.hpp"
#include "render/species/paint/bark_texture.hpp"

namespace verdure {
namespace {

constexpr uint32_t kRoots = 5;

/// Half of a root's section, from its crest to the hollow beside it.
struct SectionPoint {
    float out;     ///< As a share of how far the crest stands from the trunk.
    float across;  ///< As a share of the angle from the crest to the hollow.
};
constexpr std::array<SectionPoint, 5> kSection{
    {{1, 0}, {0.88F, 0.27F}, {0.5F, 0.5F}, {0.16F, 0.72F}, {0.03F, 1}}};
constexpr int kHalfColumns = kSection.size() - 1;
constexpr uint32_t kColumns = 2 * kHalfColumns * kRoots;

/// Shares of the buttresses' height. The first ring goes down to the end of the trunk instead.
constexpr std::array<float, 9> kRings{-1, -0.12F, 0, 0.12F, 0.3F, 0.6F, 1, 1.6F, 2.6F};

struct Root {
    float azimuth;
    float spreadMetres;  ///< Of its crest from the trunk, at ground level.
    float heightShare;
    float curl;
};

class Foot {
public:
    Foot(const Stem& trunk, const TrunkRecipe& recipe, Random& random)
        : trunk_(trunk), heightMetres_(recipe.buttressHeight) {
        const float spread = 0.4F * heightMetres_ + 0.6F * recipe.flare * pointAtHeight(trunk, 0).radius;
        const float start = random.unit();
        for (uint32_t index = 0; index < kRoots; ++index) {
            const float turns = start + (static_cast<float>(index) + random.between(-0.25F, 0.25F)) / kRoots;
            roots_[index] = {kTurn * turns, spread * glm::mix(0.35F, 1.9F, square(random.unit())),
                             random.between(0.7F, 1.2F), random.between(-0.35F, 0.35F)};
        }
    }

    PlantVertex vertexAt(int ring, int column) const {
        const ControlPoint axis = axisAt(ring);
        const vec3 offset = offsetAt(ring, column);
        const auto place = [this](int at, int round) { return axisAt(at).position + offsetAt(at, round); };
        const vec3 up =
            place(std::min<int>(ring + 1, kRings.size() - 1), column) - place(std::max(ring - 1, 0), column);
        const vec3 normal = unitOrUp(glm::cross(place(ring, column + 1) - place(ring, column - 1), up));
        // The grain runs down the trunk and out along each root.
        const float along = axis.position.z - 0.7F * std::max(glm::length(offset) - axis.radius, 0.0F);
        const float girth = kTurn * pointAtHeight(trunk_, 0).radius + 2 * heightMetres_;
        const float repeats = std::max(1.0F, std::round(girth / kBarkRepeatMetres));
        return {.anchor = axis.position,
                .offset = offset,
                .normal = normal,
                .crownNormal = normal,
                .uv = {repeats * static_cast<float>(column) / kColumns, along / kBarkRepeatMetres},
                .colour = axis.colour};
    }

private:
    ControlPoint axisAt(int ring) const {
        return pointAtHeight(trunk_, ring == 0 ? -kBuriedMetres : kRings[ring] * heightMetres_);
    }

    vec3 offsetAt(int ring, int column) const {
        const int shifted = column + kHalfColumns + static_cast<int>(kColumns);
        const int index = shifted / (2 * kHalfColumns);
        const int fromCrest = shifted % (2 * kHalfColumns) - kHalfColumns;
        const Root& root = roots_[index % kRoots];
        const Root& neighbour = roots_[(index + (fromCrest < 0 ? -1 : 1)) % kRoots];
        const SectionPoint& point = kSection[std::abs(fromCrest)];

        const float rise = std::max(kRings[ring], -0.3F);
        const float swell = std::exp(-2.6F * rise / root.heightShare);
        // Towards the top the skin sinks into the trunk, hollows first.
        const float core = axisAt(ring).radius * (1.01F - 0.02F * square(rise));
        const float radius = core + point.out * root.spreadMetres * swell;
        // A root keeps its thickness as it runs out, so it takes less of the angle.
        const float narrowing = point.across < 1 ? std::pow(core / radius, 0.8F) : 1;
        const float toHollow = 0.5F * std::remainder(neighbour.azimuth - root.azimuth, kTurn);
        const float turn =
            point.across * narrowing * toHollow + root.curl * square(point.out) * saturate(swell);
        return radius * directionFrom(root.azimuth + turn, kPiF / 2);
    }

    const Stem& trunk_;
    float heightMetres_;
    std::array<Root, kRoots> roots_{};
};

std::vector<uint32_t> gridIndices(uint32_t step) {
    std::vector<uint32_t> indices;
    for (uint32_t ring = 0; ring + step < kRings.size(); ring += step) {
        for (uint32_t column = 0; column < kColumns; column += step) {
            const uint32_t a = ring * (kColumns + 1) + column;
            const uint32_t d = a + step * (kColumns + 1);
            indices.insert(indices.end(), {a, a + step, d + step, a, d + step, d});
        }
    }
    return indices;
}

}  // namespace

PlantPart meshTrunkFoot(const Stem& trunk, const TrunkRecipe& recipe, int material, Random& random) {
    const Foot foot(trunk, recipe, random);
    PlantPart part{PartShape::Foot, material};
    for (int ring = 0; ring < static_cast<int>(kRings.size()); ++ring) {
        for (int column = 0; column <= static_cast<int>(kColumns); ++column) {
            part.vertices.push_back(foot.vertexAt(ring, column));
        }
    }
    part.levels[0].indices = part.levels[1].indices = gridIndices(1);
    part.levels[2].indices = gridIndices(2);
    // Where the coarser levels are drawn, only plank buttresses are more than a pixel or two high.
    if (recipe.buttressHeight > kBreastHeightMetres) part.levels[3].indices = gridIndices(2);
    return part;
}

}  // namespace verdure
