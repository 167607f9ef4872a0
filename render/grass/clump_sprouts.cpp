#include "render/grass/clump_plants.hpp"

namespace verdure {
namespace {

/// A place on the ground, anywhere across the clump.
vec2 footOf(Random& random) {
    return {random.between(0.17F, 0.83F) * kClumpTexels, kClumpTexels};
}

void paintSeedling(ClumpPainter& painter) {
    Random& random = painter.random;
    const float length = random.between(22, 40);
    const Stalk stalk = painter.fitted(
        {footOf(random), random.between(-0.3F, 0.3F), random.between(-0.4F, 0.4F), random.between(70, 210)},
        length + 3);
    paintStalk(painter.foliage, stalk, 0.8F, vec3(0.7F));
    const vec3 tone = painter.leafTone();
    const auto leaves = static_cast<int>(2 + random.bits() % 4);
    for (int index = 0; index < leaves; ++index) {
        const float side = (index % 2 == 0 ? 1.0F : -1.0F) * random.between(0.9F, 1.9F);
        painter.leaf({LeafShape::Ovate, stalk.pointAt(1 - 0.09F * static_cast<float>(index)), headingOf(side),
                      length, length * random.between(0.45F, 0.9F), tone * random.between(0.8F, 1.25F),
                      vec2(0), 0.1F * side});
    }
}

void paintWisp(ClumpPainter& painter) {
    Random& random = painter.random;
    const vec2 foot = footOf(random);
    for (int index = 0; index < 3; ++index) {
        const float lean = random.between(-0.6F, 0.6F);
        const Stalk blade{foot, lean, 3 * lean, random.between(80, 200)};
        painter.blade(painter.fitted(blade, 3), 0.8F, painter.leafTone());
    }
}

void paintTwig(ClumpPainter& painter) {
    Random& random = painter.random;
    const vec2 foot = footOf(random);
    const float inwards = foot.x < 0.5F * kClumpTexels ? 1.0F : -1.0F;
    const Stalk twig{foot, inwards * random.between(0.8F, 1.35F), 0.3F * inwards, random.between(90, 190),
                     0.3F};
    const vec3 colour = vec3(0.13F, 0.11F, 0.085F) * random.between(0.35F, 1.3F);
    paintStalk(painter.bloom, painter.fitted(twig, 4), 1.7F, colour);
}

void paintDeadLeaf(ClumpPainter& painter) {
    Random& random = painter.random;
    const float side = random.between(-1.4F, 1.4F);
    const float length = random.between(24, 40);
    const vec3 colour = vec3(0.15F, 0.1F, 0.055F) * random.between(0.4F, 1.5F);
    paintBlade(painter.bloom, {LeafShape::Ovate, footOf(random), headingOf(side), length, 0.7F * length,
                               colour, vec2(0), 0.2F * side});
}

}  // namespace

void paintSprouts(ClumpPainter& painter) {
    for (int index = 0; index < 2; ++index) paintSeedling(painter);
    paintWisp(painter);
    paintTwig(painter);
    for (int index = 0; index < 5; ++index) paintDeadLeaf(painter);
}

}  // namespace verdure
