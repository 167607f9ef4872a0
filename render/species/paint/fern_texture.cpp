#include <cmath>

#include "render/species/fern.hpp"
#include "render/species/paint/leaf_blade.hpp"

namespace verdure {
namespace {

constexpr float kWidthTexels = float{kMaterialTexels} / kFrondDesigns;
constexpr float kStalkTexels = 28;
constexpr float kTipTexels = kMaterialTexels - 6;

/// The length of a pinna, as a share of the longest, from the blade's base to its tip.
float outlineAt(float along) {
    constexpr float kWidest = 0.42F;
    if (along < kWidest) return 1 - 0.45F * square(1 - along / kWidest);
    return 1 - 0.97F * std::pow((along - kWidest) / (1 - kWidest), 2.8F);
}

/// A side leaf: a midrib that curves towards the frond's tip, between two rows of blunt lobes.
void paintPinna(Canvas& canvas, const Blade& pinna) {
    constexpr float kLobeTexels = 5;
    const vec2 sideways(-pinna.direction.y, pinna.direction.x);
    const auto ribAt = [&](float along) {
        return pinna.base + pinna.length * (along * pinna.direction + pinna.bend * square(along) * sideways);
    };
    const int lobes = static_cast<int>(pinna.length / kLobeTexels) + 1;
    const float step = 1 / static_cast<float>(lobes);
    for (int lobe = 0; lobe < lobes; ++lobe) {
        const float along = step * static_cast<float>(lobe);
        const float taper = 1 - 0.85F * along * square(along);
        const float radius = 0.9F + 1.3F * taper;
        const float reach = std::max(0.5F * pinna.width * taper - 0.7F * radius, 0.0F);
        const vec3 colour = pinna.colour * (0.75F + along * vec3(0.6F, 0.5F, 0.3F));
        for (const float side : {-1.0F, 1.0F}) {
            const vec2 root = ribAt(along + (0.5F + 0.2F * side) * step);
            canvas.stroke(root, root + reach * (side * sideways + 0.3F * pinna.direction), radius,
                          0.7F * radius, colour, pinna.tilt + 0.2F * side * sideways);
        }
        canvas.stroke(ribAt(along), ribAt(along + step), 0.4F, 0.4F, 0.75F * colour, pinna.tilt);
    }
}

/// `fullness` is 1 for a living frond, and less for one that has shrivelled.
void paintFrond(Canvas& canvas, float middle, float fullness, Random& random) {
    float y = kStalkTexels;
    while (y < kTipTexels - 4) {
        const float along = (y - kStalkTexels) / (kTipTexels - kStalkTexels);
        const float spacing = glm::mix(20.0F, 7.5F, square(along));
        for (const float side : {-1.0F, 1.0F}) {
            const float sweep = 0.55F * square(along) + (0.05F + 0.4F * (1 - fullness)) * random.bell();
            const float length =
                (0.5F * kWidthTexels - 2) * outlineAt(along) * random.between(0.92F * fullness, 1);
            const float paleness = 0.14F * random.bell() + 0.2F * along;
            paintPinna(canvas, {.base{middle, y + 0.15F * side * spacing},
                                .direction{side * std::cos(sweep), std::sin(sweep)},
                                .length = length,
                                .width = 0.92F * fullness * spacing,
                                .colour = 1.0F + paleness * vec3(1.4F, 1, 0.6F),
                                .tilt{0.25F * random.bell(), 0.4F * random.bell()},
                                .bend = side * random.between(0.05F, 0.13F)});
        }
        y += spacing;
    }
    canvas.stroke({middle, 0}, {middle, kTipTexels}, 2.4F, 0.6F, {1.1F, 0.6F, 0.5F});
}

PlantMaterial paintFronds(vec3 colour, float fullness, uint32_t seed) {
    Canvas canvas;
    Random random(seed);
    for (int design = 0; design < kFrondDesigns; ++design) {
        paintFrond(canvas, (static_cast<float>(design) + 0.5F) * kWidthTexels - 0.5F, fullness, random);
    }
    return canvas.finish(colour);
}

}  // namespace

std::vector<PlantMaterial> paintFern(const PlantRecipe& recipe) {
    std::vector<PlantMaterial> materials;
    materials.push_back(paintFronds(recipe.bark.twigColour, 0.65F, recipe.seed));
    if (recipe.leaves)
        materials.emplace_back(paintFronds(recipe.leaves->colour, 1, recipe.seed)).foliage = true;
    return materials;
}

}  // namespace verdure
