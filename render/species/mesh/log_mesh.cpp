#include <algorithm>
#include <cmath>

#include "render/core/noise.hpp"
#include "render/species/growth/skeleton.hpp"
#include "render/species/log.hpp"
#include "render/species/mesh/solid_levels.hpp"
#include "render/species/mesh/tube_mesh.hpp"

namespace verdure {
namespace {

constexpr std::array<size_t, kMeshLevels> kLogTriangles{3'600, 1'600, 700, 360, 200};
constexpr int kSides = 24;
constexpr int kRings = 56;
constexpr int kMostStubs = 8;
/// The axis's height over the radius: the rest is sunk in the litter.
constexpr float kAxisHeight = 0.68F;

/// `turn` is 0 underneath, and `along` is 0 at the butt and 1 at the top.
class Bole {
public:
    Bole(const PlantRecipe& recipe, const PlantSize& size, uint32_t seed)
        : recipe_(recipe),
          length_(size.crownDiameterMetres),
          buttRadius_(size.heightMetres / (1.1F + kAxisHeight)),
          seed_(seed) {}

    float radiusAt(float along) const {
        return buttRadius_ * (0.95F - 0.3F * along + 0.12F * std::exp(-14 * along));
    }

    /// It is 0 for a log, and 1 for a branch or a pole.
    float slenderness() const { return glm::smoothstep(25.0F, 45.0F, length_ / buttRadius_); }

    vec3 axisAt(float along) const {
        const float bend = recipe_.trunk.crookedness * buttRadius_ * 4 * perlin({1.7 * along, 0.4}, seed_);
        return {length_ * (along - 0.5F), bend, kAxisHeight * radiusAt(along)};
    }

    SurfacePoint side(float turn, float share) const {
        const float along = glm::mix(splinterAt(turn, 0), 1 - splinterAt(turn, 1), share);
        const float hollow = glm::smoothstep(0.15F, 0.55F, noise(turn, along, {5, 4}));
        const float lumps = 0.5F * noise(turn, along, {4, 11}) + 0.35F * noise(turn, along, {11, 7}) +
                            0.25F * noise(turn, along, {9, 30});
        const float radius = radiusAt(along) * (1 + recipe_.crown.raggedness * (lumps - 0.7F * hollow));
        const vec3 damp =
            glm::mix(vec3(1), recipe_.bark.footTint, glm::smoothstep(-0.4F, 0.7F, std::cos(kTurn * turn)));
        // The texture wanders round the trunk, which hides that it repeats along it.
        const vec2 uv(turn + 0.1F * perlin({3.3 * along, 0.5}, seed_ + 1),
                      along * length_ / (kTurn * buttRadius_) + unitFloat(seed_));
        return {axisAt(along) + radius * outwardAt(turn), uv,
                damp * (1 - 0.45F * hollow) * std::exp(0.6F * noise(turn, along, {3, 9}))};
    }

    /// `which` is 0 for the butt and 1 for the top. The heart has rotted back behind the splinters.
    SurfacePoint end(float turn, float inward, float which) const {
        const vec3 rim = side(turn, which).position;
        const float recess = std::min(1.1F * buttRadius_ / length_, 0.3F);
        vec3 position = glm::mix(rim, axisAt(glm::mix(recess, 1 - recess, which)), inward);
        position.x += 4 * inward * (1 - inward) * buttRadius_ * noise(turn, 3 * inward + which, {13, 1});
        // Squeezed along the grain, the wood's fibres pass for their torn ends.
        const vec3 outward = (1 - inward) * outwardAt(turn);
        const vec2 uv(0.11F * outward.y, 1.3F * outward.z + position.x - rim.x);
        return {position, uv,
                glm::mix(vec3(0.62F, 0.52F, 0.44F), vec3(0.1F, 0.07F, 0.05F), std::sqrt(inward))};
    }

private:
    static vec3 outwardAt(float turn) {
        const float angle = kTurn * glm::fract(turn);
        return {0, std::sin(angle), -std::cos(angle)};
    }

    float noise(float turn, float along, ivec2 cells) const {
        return perlin(dvec2(glm::fract(turn), along) * dvec2(cells) + 0.37, hashOf(seed_, cells.x, cells.y),
                      {cells.x, 0});
    }

    /// How far short of its full length the trunk has snapped, as a share of that.
    float splinterAt(float turn, float which) const {
        const float spike = unitFloat(hashOf(seed_, std::lround(turn * kSides) % kSides, which));
        const float slant =
            0.5F + 0.5F * std::sin(kTurn * (glm::fract(turn) + unitFloat(hashOf(seed_, which))));
        return std::min(buttRadius_ / length_, 0.15F) * (0.8F * spike + (0.5F + which) * slant);
    }

    const PlantRecipe& recipe_;
    float length_;
    float buttRadius_;
    uint32_t seed_;
};

/// It rises no higher than `ceilingMetres`.
void addStub(TubeMesh& mesh, const Bole& bole, float place, float side, float ceilingMetres, Random& random) {
    constexpr ivec2 kCells{6, 4};
    const vec3 root = bole.axisAt(place);
    // A thick log keeps only stubs, but a slender branch falls with its side branches on it.
    const float kept = bole.slenderness() * random.unit();
    const float length = bole.radiusAt(place) * (random.between(1.9F, 4.2F) + 22 * kept);
    const float radius = bole.radiusAt(place) * (random.between(0.17F, 0.27F) + 0.08F * kept);
    const float rise = std::min(random.between(0.2F, 0.9F), (ceilingMetres - root.z - radius) / length);
    const vec3 heading = glm::normalize(vec3(random.between(0.2F, 0.7F) + kept, side * (1.1F - rise), rise));
    const vec3 across = glm::normalize(glm::cross(kUp, heading));
    const uint32_t seed = random.bits();
    mesh.addTube(kCells, [&](float turn, float along) {
        const float angle = kTurn * glm::fract(turn);
        const vec3 outward = std::cos(angle) * across + std::sin(angle) * glm::cross(heading, across);
        const float splinter = 0.2F * unitFloat(hashOf(seed, std::lround(turn * kCells.x) % kCells.x));
        const float reach = along < 1 ? (0.2F + along) * (1 - splinter) : 0.85F;
        const float girth = along < 1 ? 0.5F + 1.5F * square(square(1 - along)) + 0.3F * (1 - along) : 0;
        vec3 position = root + reach * length * heading + girth * radius * outward;
        position +=
            kept * length * 0.14F * std::sin(4 * reach + static_cast<float>(seed % 7)) * reach * across;
        position.z = std::min(position.z, ceilingMetres);
        // A side branch keeps its bark, whereas a stub shows the bare wood at the texture's edge.
        if (kept > 0.15F) return SurfacePoint{position, {0.2F + 0.3F * turn, 4 * kept * reach}, vec3(0.75F)};
        return SurfacePoint{position, {0.2F * turn - 0.1F, 0.4F * reach}, vec3(0.25F + 0.35F * along)};
    });
}

}  // namespace

PlantPart meshLog(const PlantRecipe& recipe, const PlantSize& size, Random& random) {
    const Bole bole(recipe, size, random.bits());
    TubeMesh mesh;
    mesh.addTube({kSides, kRings}, [&](float turn, float along) { return bole.side(turn, along); });
    mesh.addTube({kSides, 4}, [&](float turn, float along) { return bole.end(turn, 1 - along, 0); });
    mesh.addTube({kSides, 4}, [&](float turn, float along) { return bole.end(turn, along, 1); });
    const auto heightOf = [](const PlantVertex& vertex) { return vertex.anchor.z; };
    const float top = heightOf(std::ranges::max(mesh.part.vertices, {}, heightOf));

    const int stubs =
        std::min(static_cast<int>(recipe.trunk.deadLimbsPerMetre * size.crownDiameterMetres), kMostStubs);
    for (int stub = 0; stub < stubs; ++stub) {
        const float place =
            0.25F + 0.62F * (static_cast<float>(stub) + random.unit()) / static_cast<float>(stubs);
        addStub(mesh, bole, place, stub % 2 == 0 ? 1 : -1, top, random);
    }
    for (PlantVertex& vertex : mesh.part.vertices) vertex.anchor.z *= size.heightMetres / top;
    simplifySolid(mesh.part, std::move(mesh.indices), kLogTriangles);
    return std::move(mesh.part);
}

}  // namespace verdure
