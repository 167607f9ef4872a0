#include "render/species/paint/leaf_blade.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

constexpr int kOutlineSteps = 64;
using Outline = std::array<float, kOutlineSteps + 1>;

/// A hump from 0 through 1, at `widest`, to 0. Low powers give blunt ends.
float hump(float along, float widest, float basePower, float tipPower) {
    if (along < widest) return std::pow(1 - square(1 - along / widest), basePower);
    return std::pow(saturate(1 - square((along - widest) / (1 - widest))), tipPower);
}

/// The half width of a leaf, as a share of its greatest, from base to tip.
float halfWidth(LeafShape shape, float along) {
    const float teeth = 1 - 0.1F * glm::fract(11 * along);
    switch (shape) {
        case LeafShape::Round:
            return hump(along, 0.47F, 0.45F, 0.75F) * teeth;
        case LeafShape::Triangular:
            return std::min(hump(along, 0.25F, 0.5F, 1), 1.55F * (1 - along)) * teeth;
        case LeafShape::Lance:
            return hump(along, 0.42F, 0.8F, 1.3F);
        case LeafShape::Lobed:
            return hump(along, 0.62F, 0.9F, 0.5F) * (0.5F + 0.5F * std::sqrt(std::abs(std::sin(14 * along))));
        case LeafShape::Frond:
            return hump(along, 0.25F, 0.2F, 0.8F);
        default:
            return hump(along, 0.44F, 0.6F, 0.95F);
    }
}

const Outline& outlineOf(LeafShape shape) {
    static const auto kOutlines = [] {
        std::array<Outline, static_cast<size_t>(LeafShape::Frond) + 1> outlines{};
        for (size_t index = 0; index < outlines.size(); ++index) {
            for (size_t step = 0; step <= kOutlineSteps; ++step) {
                outlines[index][step] =
                    halfWidth(static_cast<LeafShape>(index), static_cast<float>(step) / kOutlineSteps);
            }
        }
        return outlines;
    }();
    return kOutlines[static_cast<size_t>(shape)];
}

/// `along` is a share of the length, and `across` is in texels from the midrib.
Canvas::Texel bladeTexel(const Blade& blade, float along, float across, float mask) {
    const vec2 sideways(-blade.direction.y, blade.direction.x);
    const float fromMidrib = std::abs(across);
    const float pleat = glm::fract(7 * (along + 4 - 0.8F * fromMidrib / blade.length));
    const float vein = std::max(saturate(1.1F - fromMidrib), 0.45F * saturate(1 - 5 * pleat));
    // The halves rise from the midrib, and the blade arches towards its tip.
    const vec2 fold = -std::clamp(across, -1.0F, 1.0F) * (0.35F - 0.9F * fromMidrib / blade.width) * sideways;
    const vec2 arch = (0.6F * (along - 0.5F) + 0.2F * (pleat - 0.5F)) * blade.direction;
    return {blade.colour * (0.92F + 0.16F * along + vein * vec3(0.55F, 0.4F, 0.25F)),
            blade.tilt + fold + arch, mask};
}

void paintSimpleBlade(Canvas& canvas, const Blade& blade) {
    const Outline& outline = outlineOf(blade.shape);
    const vec2 sideways(-blade.direction.y, blade.direction.x);
    const vec2 tip = blade.base + blade.length * blade.direction;
    const vec2 reach = glm::abs(sideways) * (0.5F * blade.width + std::abs(blade.bend) * blade.length) + 1.0F;
    const ivec2 low = glm::max(ivec2(glm::min(blade.base, tip) - reach), 0);
    const ivec2 high = glm::min(ivec2(glm::max(blade.base, tip) + reach), canvas.texels().size() - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const vec2 offset = vec2(x, y) - blade.base;
            const float along = glm::dot(offset, blade.direction) / blade.length;
            if (along <= 0 || along >= 1) continue;
            const float across = glm::dot(offset, sideways) - blade.bend * blade.length * square(along);
            const float place = along * kOutlineSteps;
            const auto step = static_cast<size_t>(place);
            const float edge = glm::mix(outline[step], outline[step + 1], place - static_cast<float>(step));
            const float mask = std::min(0.5F * blade.width * edge + 0.5F - std::abs(across), 1.0F);
            if (mask > 0) canvas.blend(x, y, bladeTexel(blade, along, across, mask));
        }
    }
}

/// Five pointed lobes that spread from the stalk.
void paintPalmateBlade(Canvas& canvas, const Blade& blade) {
    const vec2 sideways = blade.width / blade.length * vec2(-blade.direction.y, blade.direction.x);
    for (const vec2 tip : {vec2(0.02F, -0.42F), {0.02F, 0.42F}, {0.55F, -0.5F}, {0.55F, 0.5F}, {0.88F, 0}}) {
        const vec2 rib = blade.length * (tip.x * blade.direction + tip.y * sideways);
        Blade lobe = blade;
        lobe.shape = LeafShape::Lance;
        lobe.base += 0.12F * blade.length * blade.direction;
        lobe.direction = glm::normalize(rib);
        lobe.length = glm::length(rib);
        lobe.width = 0.48F * lobe.length;
        paintSimpleBlade(canvas, lobe);
    }
}

/// One leaflet of a compound leaf. `rib` runs from its base to its tip, in texels.
void paintLeaflet(Canvas& canvas, Blade leaf, vec2 base, vec2 rib, float widthTexels) {
    leaf.shape = LeafShape::Ovate;
    leaf.base = base;
    leaf.direction = glm::normalize(rib);
    leaf.length = glm::length(rib);
    leaf.width = widthTexels;
    leaf.tilt += 0.25F * leaf.direction;
    paintSimpleBlade(canvas, leaf);
}

/// Pairs of leaflets along a stalk, and one at its end. A narrower leaf has more of them.
void paintPinnateBlade(Canvas& canvas, const Blade& blade) {
    const vec2 sideways(-blade.direction.y, blade.direction.x);
    const int pairs = std::clamp(static_cast<int>(2.4F * blade.length / blade.width), 3, 9);
    const float step = 0.8F * blade.length / static_cast<float>(pairs);
    for (int pair = 0; pair < pairs; ++pair) {
        const vec2 node = blade.base + step * (static_cast<float>(pair) + 0.3F) * blade.direction;
        for (const float side : {-1.0F, 1.0F}) {
            const vec2 rib = blade.width * (0.58F * side * sideways + 0.25F * blade.direction);
            paintLeaflet(canvas, blade, node, rib, 0.85F * step);
        }
    }
    const vec2 whole = blade.length * blade.direction;
    paintLeaflet(canvas, blade, blade.base + 0.7F * whole, 0.3F * whole, 0.85F * step);
}

/// Seven leaflets that spread from one point, like the fingers of a hand.
void paintDigitateBlade(Canvas& canvas, const Blade& blade) {
    const vec2 sideways(-blade.direction.y, blade.direction.x);
    const vec2 hub = blade.base + 0.42F * blade.length * blade.direction;
    for (const float angle : {-2.4F, 2.4F, -1.6F, 1.6F, -0.8F, 0.8F, 0.0F}) {
        const float reach = 0.58F - 0.03F * std::abs(angle);
        const vec2 rib = reach * (blade.length * std::cos(angle) * blade.direction +
                                  blade.width * std::sin(angle) * sideways);
        paintLeaflet(canvas, blade, hub, rib, 0.56F * glm::length(rib));
    }
}

}  // namespace

bool isBroad(LeafShape shape) {
    return shape > LeafShape::NeedleRosette && shape != LeafShape::Frond && shape != LeafShape::Fan &&
           shape != LeafShape::Sword;
}

void paintBlade(Canvas& canvas, const Blade& blade) {
    if (blade.shape == LeafShape::Palmate) {
        paintPalmateBlade(canvas, blade);
    } else if (blade.shape == LeafShape::Pinnate) {
        paintPinnateBlade(canvas, blade);
    } else if (blade.shape == LeafShape::Digitate) {
        paintDigitateBlade(canvas, blade);
    } else {
        paintSimpleBlade(canvas, blade);
    }
}

}  // namespace verdure
