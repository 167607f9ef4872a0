#include "render/species/paint/single_shoots.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/paint/needle_spray.hpp"

namespace verdure {
namespace {

constexpr int kStrips = 4;
constexpr float kStripTexels = float{kSprayTexels} / kStrips;
/// The longest needle that fits in a strip, on either side of the twig.
constexpr float kNeedleTexels = 27;
/// Where the twig ends. Its last needles reach further.
constexpr float kTipTexels = kSprayTexels - 1.1F * kNeedleTexels - kSprayMarginTexels;
/// A design's looseness is only found by painting it, so all sprigs use the middle of its range. They are
/// then about as many as the shoots on the card, but not in the same places.
constexpr float kLooseness = 0.85F;

void paintStrip(Canvas& canvas, int strip, const PlantRecipe& recipe, const LeafRecipe& leaves) {
    Random random(hashOf(recipe.seed, strip, kStrips));
    const vec2 inDesign = leafTexelsOf(recipe, leaves);
    // Needles are as thin as they really are, if that is thinner than the design could paint them.
    const float slenderness = std::min(inDesign.y / inDesign.x, 1.5F * leaves.width / leaves.length);
    const vec2 needle(kNeedleTexels, std::max(slenderness * kNeedleTexels, 2 * kThinnestRadiusTexels));
    const float step = 0.5F * ramificationOfNeedles(leaves.shape, kNeedleTexels, kLooseness).spacing;
    const float x = (static_cast<float>(strip) + 0.5F) * kStripTexels;
    canvas.stroke({x, 0}, {x, kTipTexels}, 1.8F, 1.2F, recipe.bark.twigColour);
    for (auto node = static_cast<int>(kTipTexels / step); node >= 0; --node) {
        const float toTip = static_cast<float>(node) * step;
        const Internode twig{.from = {x, std::max(kTipTexels - toTip - step, 0.0F)},
                             .to = {x, kTipTexels - toTip},
                             .angle = kPiF / 2,
                             .toTip = toTip};
        paintNeedles(canvas, twig, leaves, needle, 1, random);
    }
}

/// A card that shows the end of a strip. A shoot that is longer than the strip stretches it.
Sprig sprigOf(vec2 from, vec2 to, float needleTexels, int strip) {
    const float scale = kNeedleTexels / needleTexels;
    const float shownTexels = std::min(scale * glm::distance(from, to), kTipTexels);
    const float end = 1 + (kSprayTexels - kTipTexels) / shownTexels;
    const vec2 low(static_cast<float>(strip) / kStrips, (kTipTexels - shownTexels) / kSprayTexels);
    const vec2 high(low.x + 1.0F / kStrips, 1 - kSprayMarginTexels / kSprayTexels);
    return {.base = from,
            .axis = to - from,
            .width = kStripTexels / scale,
            .outline = {{{0, -0.5F}, {0, 0.5F}, {end, 0.5F}, {end, -0.5F}}},
            .uv = cornersOf(low, high)};
}

}  // namespace

Canvas paintSingleShoots(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    Canvas canvas(kSprayTexels);
    for (int strip = 0; strip < kStrips; ++strip) paintStrip(canvas, strip, recipe, leaves);
    return canvas;
}

std::vector<Sprig> singleShootsOf(const PlantRecipe& recipe, const LeafRecipe& leaves, int design) {
    Random random(hashOf(recipe.seed, design));
    const float needleTexels = leafTexelsOf(recipe, leaves).x;
    // Needles in two ranks lie nearly flat. The others stand all round the shoot, so any roll suits them.
    const float mostRoll = leaves.shape == LeafShape::FlatNeedle ? 0.7F : kPiF / 2;
    std::vector<Sprig> sprigs;
    for (const Internode& shoot :
         wholeShootsOf(ramify(ramificationOfNeedles(leaves.shape, needleTexels, kLooseness), random))) {
        Sprig& sprig =
            sprigs.emplace_back(sprigOf(shoot.from, shoot.to, needleTexels, shoot.shoot % kStrips));
        sprig.tint = vec3(shoot.brightness * brightnessInSpray(glm::mix(shoot.from, shoot.to, 0.6F)));
        sprig.roll = random.between(-mostRoll, mostRoll);
        // The shoots that carry others must stay where they are.
        sprig.freedom =
            0.7F * (1 - glm::smoothstep(0.2F, 0.7F, glm::length(sprig.axis) / kSprayDiagonalTexels));
    }
    balanceTints(sprigs);
    return sprigs;
}

}  // namespace verdure
