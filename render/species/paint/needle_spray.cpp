#include "render/species/paint/needle_spray.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

/// Seen from above, needles that stand all round a shoot are foreshortened; those in two ranks are not.
vec2 needleDirection(LeafShape shape, float shootAngle, Random& random) {
    const float around = random.between(0, 2 * kPiF);
    if (shape == LeafShape::NeedleRosette) return headingOf(around);
    const vec2 along = headingOf(shootAngle);
    const vec2 across(-along.y, along.x);
    const float forwards = random.between(0.3F, 0.8F);
    if (shape != LeafShape::FlatNeedle) return forwards * along + 0.8F * std::cos(around) * across;
    return 0.6F * forwards * along + (around < kPiF ? 0.8F : -0.8F) * across;
}

}  // namespace

Ramification ramificationOfNeedles(LeafShape shape, float needleLength, float looseness) {
    if (shape == LeafShape::NeedleTuft) {
        return {.spacing = 1.6F * looseness * needleLength,
                .forkAngle = 0.75F,
                .orders = 3,
                .crookedness = 0.06F,
                .clearance = 0.65F * needleLength,
                .shortest = 0.7F * looseness * needleLength};
    }
    // Shoots that crossed would merge into one flat frond. Needles in two ranks make the widest shoots.
    const float shootWidth = (shape == LeafShape::FlatNeedle ? 1.6F : 1.3F) * needleLength;
    return {.spacing = (1.4F + 1.1F * looseness) * shootWidth,
            .forkAngle = 0.9F,
            .orders = 3,
            .crookedness = 0.06F,
            .clearance = 0.4F * needleLength,
            .shortest = 1.45F * looseness * needleLength,
            .leastReach = 0.92F,
            .apart = 1.07F * looseness * shootWidth};
}

void paintNeedles(Canvas& canvas, const Internode& twig, const LeafRecipe& leaves, vec2 needle,
                  float brightness, Random& random) {
    const bool tufted = leaves.shape == LeafShape::NeedleTuft;
    if (tufted && twig.toTip >= kBrushNeedles * needle.x) return;
    const bool rosette = leaves.shape == LeafShape::NeedleRosette;
    const float perWidth = tufted || rosette ? 2.1F : 2.7F;
    const int count = static_cast<int>(perWidth * glm::distance(twig.from, twig.to) / needle.y);
    // This year's growth, at the tips, is paler.
    const float youth = 2 * saturate(1 - twig.toTip / (3 * needle.x)) - 1 + 0.5F * random.bell();
    const vec2 shootTilt = randomTilt(0.35F, random);
    brightness *= 1 + 0.3F * std::max(youth, -1.0F);
    canvas.stain(glm::mix(twig.from, twig.to, 0.7F), twig.to, 1.4F * needle.x, vec3(0.55F));
    for (int index = 0; index < count; ++index) {
        const vec2 base = glm::mix(twig.from, twig.to, rosette ? 1 : random.unit());
        // Towards its bud, a shoot's needles get shorter and close round it.
        const float closing =
            tufted || rosette ? 0
                              : saturate(1 - (twig.toTip + glm::distance(base, twig.to)) / (2.5F * needle.x));
        const vec2 direction = glm::mix(needleDirection(leaves.shape, twig.angle, random),
                                        0.6F * headingOf(twig.angle), 0.6F * closing);
        const vec2 tip = base + needle.x * random.between(0.75F, 1.1F) * direction;
        if (!fitsInSpray(tip, 0)) continue;
        canvas.stroke(base, tip, 0.55F * needle.y, 0.35F * needle.y,
                      brightness * leafColourOf(leaves, youth + 1.2F * random.bell()),
                      shootTilt + 0.55F * direction);
    }
}

}  // namespace verdure
