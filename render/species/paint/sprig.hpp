#pragma once

#include <array>
#include <span>

#include "render/core/math.hpp"

namespace verdure {

/// A part of a spray that can have a small card of its own: one leaf, one shoot of needles, or one bare twig.
/// Its place and size are in the texels of the spray's design.
struct Sprig {
    vec2 base;
    vec2 axis;  ///< From its base to its tip.
    float width;
    /// The card's corners, in lengths along the axis and in widths to the right of it.
    std::array<vec2, 4> outline;
    /// What those corners show, from 0 to 1 across the square that holds the sprigs' textures.
    std::array<vec2, 4> uv;
    vec3 tint{1};
    float roll = 0;     ///< How far it is turned about its axis, in radians.
    float freedom = 0;  ///< How far it may stray from the spray's plane: 0 for a twig, and 1 for a leaf.
};

/// The corners of a rectangle, in the order that `Sprig::uv` takes them.
inline std::array<vec2, 4> cornersOf(vec2 low, vec2 high) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}};
}

/// Scales the tints so that their mean, by area, is white. The sprigs then have the colour of their texture.
void balanceTints(std::span<Sprig> sprigs);

}  // namespace verdure
