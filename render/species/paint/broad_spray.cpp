#include "render/species/paint/broad_spray.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace verdure {
namespace {

/// The middles of the leaves so far. They are sorted by x, because tiny leaves come in tens of thousands.
class Mosaic {
public:
    /// Takes the place and returns true, unless another leaf is nearer than `room`.
    bool claim(vec2 place, float room) {
        const auto crowds = [&](const auto& other) { return glm::distance(other.second, place) < room; };
        if (std::any_of(taken_.lower_bound(place.x - room), taken_.upper_bound(place.x + room), crowds))
            return false;
        taken_.emplace(place.x, place);
        return true;
    }

private:
    std::multimap<float, vec2> taken_;
};

SprayLeaf leafOn(const Internode& twig, const LeafRecipe& leaves, vec2 leafTexels, Random& random) {
    const vec2 direction = headingOf(twig.angle + random.between(-1.5F, 1.5F));
    const float size = random.between(0.62F, 1.18F);
    const float roll = random.between(-0.85F, 0.85F);
    const float stalk = random.between(0.08F, 0.3F);
    const float brightness = std::exp(0.22F * random.bell());
    const Blade blade{
        .shape = leaves.shape,
        .base = twig.to + stalk * leafTexels.x * direction,
        .direction = direction,
        .length = size * leafTexels.x,
        .width = size * leafTexels.y * std::cos(roll),
        .colour = leafColourOf(leaves, 1.15F * random.bell()) * brightnessInSpray(twig.to) * brightness,
        .tilt = roll * vec2(-direction.y, direction.x) + randomTilt(0.32F, random),
        .bend = 0.06F * random.bell()};
    return {blade, twig.to, roll};
}

/// Leaves on a twig turn to fill each other's gaps, as a mosaic: one is kept only where there is light.
BroadSpray layOutBroadSpray(const PlantRecipe& recipe, const LeafRecipe& leaves, int design) {
    constexpr size_t kTriesPerInternode = 13;
    Random random(hashOf(recipe.seed, design));
    const vec2 leafTexels = leafTexelsOf(recipe, leaves);
    const float leafSize = std::sqrt(leafTexels.x * leafTexels.y);
    BroadSpray spray{.twigs = ramify({.spacing = std::min(1.7F * leafSize, 62.0F),
                                      .forkAngle = 0.85F,
                                      .orders = 3,
                                      .crookedness = 0.12F,
                                      .clearance = 0.7F * leafTexels.x,
                                      .shortest = 0.4F * leafSize},
                                     random)};
    // Light passes between the fingers of a digitate leaf, so its neighbours can stand closer.
    const float room = (leaves.shape == LeafShape::Digitate ? 0.5F : 0.56F) * leafSize;
    Mosaic mosaic;
    const size_t twigs = spray.twigs.size();
    for (size_t attempt = 0; attempt < kTriesPerInternode * twigs; ++attempt) {
        const SprayLeaf leaf = leafOn(spray.twigs[twigs - 1 - attempt % twigs], leaves, leafTexels, random);
        const vec2 midrib = leaf.blade.length * leaf.blade.direction;
        const vec2 middle = leaf.blade.base + 0.5F * midrib;
        if (fitsInSpray(middle, 0.55F * leaf.blade.width) && fitsInSpray(leaf.blade.base + midrib, 1) &&
            mosaic.claim(middle, room))
            spray.leaves.push_back(leaf);
    }
    return spray;
}

float bladeSquareTexels(const BroadSpray& spray) {
    float sum = 0;
    for (const SprayLeaf& leaf : spray.leaves) sum += leaf.blade.length * leaf.blade.width;
    return sum;
}

}  // namespace

std::vector<BroadSpray> layOutBroadSprays(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    std::vector<BroadSpray> sprays(kMostSprayDesigns);
    for (int design = 0; design < kMostSprayDesigns; ++design)
        sprays[design] = layOutBroadSpray(recipe, leaves, design);
    std::ranges::stable_sort(sprays, std::greater(), bladeSquareTexels);
    return sprays;
}

}  // namespace verdure
