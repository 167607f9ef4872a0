// The strokes that grasses and flowers are painted with. Places and sizes are in texels, with y down.
#pragma once

#include <array>

#include "render/core/hash.hpp"
#include "render/grass/clump_texture.hpp"
#include "render/species/paint/canvas.hpp"
#include "render/species/paint/leaf_blade.hpp"

namespace verdure {

/// A stalk or a blade. Angles are in radians, clockwise from straight up.
struct Stalk {
    static constexpr int kSegments = 20;

    vec2 base;
    float lean;
    float curl;  ///< How much further it has turned by its tip.
    float length;
    float wander = 0;  ///< The amplitude of an S-bend.

    /// `along` is a share of the length.
    float angleAt(float along) const;
    vec2 pointAt(float along) const;
    std::array<vec2, kSegments + 1> points() const;
};

/// Paints a stem, which tapers a little. `radius` is that of its middle.
void paintStalk(Canvas& canvas, const Stalk& stalk, float radius, vec3 colour);

/// Petals or leaflets round one point, seen in the round.
struct Rosette {
    int petals;
    float radius;
    float fullness;  ///< A petal's width over its share of the circle.
    float cup;       ///< Radians by which the petals rise from flat.
    float taper;     ///< How much shorter a petal's sides are than its middle.
    float raggedness;
    vec3 colour;
    vec3 innerColour;
    float eyeRadius = 0;
    vec3 eyeColour{0};
};

inline vec2 headingOf(float radians) {
    return {std::sin(radians), -std::cos(radians)};
}

struct ClumpPainter {
    Canvas foliage{kClumpTexels};  ///< Relative colours, about 1.
    Canvas bloom{kClumpTexels};    ///< Reflectances. It lies over the foliage.
    Random random;
    float lastPlace = random.unit();  ///< Of the last flowering stalk, from 0 to 1 across the clump.

    /// A stalk from the ground, which leans away from the middle. `spread` scales both.
    Stalk sprout(float length, float spread, float curl);
    /// A nearly upright stalk, well apart from the last few of its kind.
    Stalk floweringStalk(float length, float curl);
    /// Shortened until it keeps `margin` inside the clump's rounded outline.
    Stalk fitted(Stalk stalk, float margin);
    /// Varied a lot in brightness and a little in hue.
    vec3 leafTone();

    /// Darkens the foliage under and behind whatever is about to be painted along a line.
    void shade(vec2 from, vec2 to, float radius, float darkness);
    void leaf(const Blade& shape);
    void blade(const Stalk& stalk, float radius, vec3 tone);
    /// `facing` is 0 for one seen edge on and 1 for one seen full face.
    void rosette(Canvas& canvas, const Rosette& shape, vec2 centre, float lean, float facing);

    ClumpTexture finish() const;
};

}  // namespace verdure
