#include "render/species/paint/stalk_texture.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/fern.hpp"
#include "render/species/paint/canvas.hpp"

namespace verdure {
namespace {

constexpr float kStripTexels = float{kMaterialTexels} / kFrondDesigns;
constexpr int kMostStalks = 40;

struct StalkHabit {
    vec2 leafTexels;  ///< Length and width.
    float leafAngle;  ///< From the stalk.
};

/// Paints one stalk, which stays within the strip whose middle it is given.
class StalkPainter {
public:
    StalkPainter(Canvas& canvas, const StalkHabit& habit, float middle, Random& random)
        : canvas_(canvas),
          habit_(habit),
          random_(random),
          middle_(middle),
          foot_(middle + kStripTexels * random.between(-0.36F, 0.36F), 3),
          top_{middle + kStripTexels * random.between(-0.36F, 0.36F),
               (kMaterialTexels - 8) * random.between(0.5F, 1)},
          colour_(1.0F + 0.13F * random.bell() * vec3(1.4F, 1, 0.7F)) {
        top_.x = glm::mix(top_.x, foot_.x, 0.5F);
    }

    void paint() {
        constexpr float kLeafyShare = 0.86F;
        canvas_.stroke(foot_, top_, 1.5F, 0.8F, colour_ * vec3(1.4F, 1.1F, 0.9F));
        const int leaves = static_cast<int>(2.6F * top_.y / habit_.leafTexels.x) + 2;
        for (int leaf = 0; leaf < leaves; ++leaf) {
            const float along = (static_cast<float>(leaf) + random_.unit()) / static_cast<float>(leaves);
            paintLeaf(glm::mix(0.06F, kLeafyShare, along), leaf % 2 == 0 ? 1 : -1);
        }
        for (int seed = 0; seed < 14; ++seed) {
            const float along = random_.between(0.9F, 0.99F);
            const vec2 base = glm::mix(foot_, top_, along);
            const vec2 tip = base + vec2(35 * (1.02F - along) * random_.bell(), 7);
            canvas_.stroke(base, inStrip(tip), 1.1F, 0.7F, colour_ * vec3(1.9F, 1.15F, 1.7F));
        }
    }

private:
    vec2 inStrip(vec2 point) const {
        const float reach = kStripTexels / 2 - 4;
        return glm::clamp(point, {middle_ - reach, 3}, {middle_ + reach, kMaterialTexels - 4});
    }

    /// It is widest at a third of its length, and arches outwards. The lowest leaves have turned yellow.
    void paintLeaf(float along, float side) {
        const float angle = side * habit_.leafAngle * random_.between(0.45F, 1.3F);
        const vec2 size = habit_.leafTexels * random_.between(0.7F, 1.1F) * (1 - 0.5F * square(along));
        const vec3 colour =
            colour_ * random_.between(0.8F, 1.2F) * (1.0F + saturate(1 - 4 * along) * vec3(0.7F, 0.1F, 0.2F));
        const vec2 tilt = 0.35F * vec2{random_.bell(), random_.bell()};
        const std::array radii{0.7F, 0.5F * size.y, 0.4F * size.y, 0.5F};
        vec2 from = glm::mix(foot_, top_, along);
        for (size_t part = 0; part + 1 < radii.size(); ++part) {
            const float heading = angle * (1 + 0.3F * static_cast<float>(part));
            const vec2 to = from + size.x / 3 * vec2(std::sin(heading), std::cos(heading));
            if (inStrip(to) != to) return;
            canvas_.stroke(from, to, radii.at(part), radii.at(part + 1), colour, tilt);
            from = to;
        }
    }

    Canvas& canvas_;
    StalkHabit habit_;
    Random& random_;
    float middle_;
    vec2 foot_;
    vec2 top_;
    vec3 colour_;
};

float coverageOf(const Canvas& canvas) {
    const std::vector<Canvas::Texel>& texels = canvas.texels().values();
    const auto covered =
        std::ranges::count_if(texels, [](const Canvas::Texel& texel) { return texel.mask > 0.5F; });
    return static_cast<float>(covered) / static_cast<float>(texels.size());
}

/// Adds stalks to every strip until they cover a share of it.
PlantMaterial paintStrips(const StalkHabit& habit, vec3 colour, float coverage, uint32_t seed) {
    Canvas canvas;
    Random random(seed);
    for (int stalk = 0; stalk < kMostStalks && coverageOf(canvas) < coverage; ++stalk) {
        for (int design = 0; design < kFrondDesigns; ++design)
            StalkPainter(canvas, habit, (static_cast<float>(design) + 0.5F) * kStripTexels, random).paint();
    }
    return canvas.finish(colour);
}

}  // namespace

std::vector<PlantMaterial> paintStalks(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    const vec2 leafTexels =
        glm::clamp(vec2(leaves.length, leaves.width) * (kMaterialTexels / recipe.forest.size.heightMetres),
                   vec2(12, 2), vec2(160, 16));
    const float angle = 1.3F + recipe.sprays.droop;
    std::vector<PlantMaterial> materials;
    materials.push_back(
        paintStrips({leafTexels * vec2(0.8F, 0.4F), angle}, recipe.bark.twigColour, 0.16F, recipe.seed));
    materials.emplace_back(paintStrips({leafTexels, angle}, leaves.colour, 0.41F, recipe.seed)).foliage =
        true;
    return materials;
}

}  // namespace verdure
