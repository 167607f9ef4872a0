#include "render/species/paint/single_leaves.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace verdure {
namespace {

constexpr int kLeavesAcross = 2;
constexpr int kLeafTexels = kSprayTexels / kLeavesAcross;
constexpr float kDiagonalTexels = kSprayDiagonalTexels / kLeavesAcross;
/// Where the blade starts and how long it is, as shares of the diagonal.
constexpr float kStalkShare = 0.17F;
constexpr float kBladeShare = 0.68F;

/// A wider blade would not fit in the card's diamond, and a narrower one would waste it.
float bladeWidthShare(const LeafRecipe& leaves) {
    return kBladeShare * std::clamp(leaves.width / leaves.length, 0.6F, 0.79F);
}

ivec2 placeOfLeaf(int number) {
    return {number % kLeavesAcross, number / kLeavesAcross};
}

/// Yellowish and dark blotches, and a few brown spots where something has fed. They lie only on the leaf.
void blemish(Canvas& canvas, vec3 spotTint, int spots, Random& random) {
    constexpr int kBlotches = 14;
    const auto somewhere = [&] {
        return float{kLeafTexels} * (0.15F + 0.7F * vec2{random.unit(), random.unit()});
    };
    for (int blotch = 0; blotch < kBlotches; ++blotch) {
        const vec2 centre = somewhere();
        const vec3 gain = 1.0F + random.bell() * vec3(0.16F, 0.1F, 0.02F);
        canvas.stain(centre, centre, random.between(10, 30), gain);
    }
    for (int spot = 0; spot < spots; ++spot) {
        const vec2 centre = somewhere();
        const vec2 end = centre + randomTilt(2.5F, random);
        canvas.stain(centre, end, random.between(2, 5.5F), spotTint);
    }
}

Canvas paintLeaf(const PlantRecipe& recipe, const LeafRecipe& leaves, int number) {
    Random random(hashOf(recipe.seed, number, kLeafTexels));
    Canvas canvas(kLeafTexels);
    const vec2 direction = headingOf(kPiF / 4);
    paintBlade(canvas, {.shape = leaves.shape,
                        .base = kStalkShare * kDiagonalTexels * direction,
                        .direction = direction,
                        .length = kBladeShare * kDiagonalTexels,
                        .width = bladeWidthShare(leaves) * kDiagonalTexels,
                        .colour = leaves.colour,
                        .tilt = vec2(0),
                        .bend = 0.04F * random.bell()});
    blemish(canvas, 0.35F * deadLeafTint(recipe), number * (number - 1), random);
    const vec2 intoBlade = (kStalkShare + 0.13F * kBladeShare) * kDiagonalTexels * direction;
    canvas.stroke(vec2(4), intoBlade, 2.4F, 1, glm::mix(leaves.colour, recipe.bark.twigColour, 0.7F));
    return canvas;
}

Sprig sprigOf(const SprayLeaf& leaf, const LeafRecipe& leaves, int number) {
    constexpr float kStart = -kStalkShare / kBladeShare;
    constexpr float kLength = 1 / kBladeShare;
    const float wing = 0.5F / bladeWidthShare(leaves);
    const vec2 low = vec2(placeOfLeaf(number)) / float{kLeavesAcross};
    return {.base = leaf.blade.base,
            .axis = leaf.blade.length * leaf.blade.direction,
            .width = leaf.blade.width / std::cos(leaf.roll),
            .outline = {{{kStart, 0},
                         {kStart + kLength / 2, wing},
                         {kStart + kLength, 0},
                         {kStart + kLength / 2, -wing}}},
            .uv = cornersOf(low, low + 1.0F / kLeavesAcross),
            .tint = leaf.blade.colour / leaves.colour,
            .roll = leaf.roll,
            .freedom = 1};
}

/// A thin, tapering card, which takes its colour from the foot of a leaf's stalk.
Sprig sprigOf(const Internode& shoot) {
    constexpr vec2 kOnStalk(6.0F / kSprayTexels);
    return {.base = shoot.from,
            .axis = shoot.to - shoot.from,
            .width = 2 * shoot.radius,
            .outline = {{{0, -0.5F}, {0, 0.5F}, {1, 0.2F}, {1, -0.2F}}},
            .uv = cornersOf(kOnStalk, kOnStalk),
            .tint = vec3(0.5F),
            .roll = static_cast<float>(shoot.shoot)};
}

}  // namespace

Canvas paintSingleLeaves(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    Canvas canvas(kSprayTexels);
    for (int number = 0; number < square(kLeavesAcross); ++number)
        canvas.paste(kLeafTexels * placeOfLeaf(number), paintLeaf(recipe, leaves, number));
    return canvas;
}

std::vector<Sprig> singleLeavesOf(const BroadSpray& spray, const LeafRecipe& leaves) {
    // Leaves that stray from the spray's plane hide each other less, so those that were painted first, and
    // lie under the others, are left out.
    constexpr size_t kLeftOutPercent = 20;
    constexpr float kShortestTwigTexels = 50;  // The leaves hide any that are shorter.
    std::vector<Sprig> sprigs;
    for (const SprayLeaf& leaf : std::span(spray.leaves).subspan(spray.leaves.size() * kLeftOutPercent / 100))
        sprigs.push_back(sprigOf(leaf, leaves, static_cast<int>(sprigs.size()) % square(kLeavesAcross)));
    balanceTints(sprigs);
    for (const Internode& shoot : wholeShootsOf(spray.twigs)) {
        if (glm::distance(shoot.from, shoot.to) > kShortestTwigTexels) sprigs.push_back(sprigOf(shoot));
    }
    return sprigs;
}

}  // namespace verdure
