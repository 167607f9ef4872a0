#pragma once

#include "render/species/plant_model.hpp"

namespace verdure {

/// As srgbFromLinear, by a table: three powers a texel would take longer than all the painting.
u8vec4 encodeColour(vec3 linear, float mask);

/// A material while it is being painted, in linear colour.
class Canvas {
public:
    struct Texel {
        vec3 colour{0};
        vec2 tilt{0};  ///< The normal's x and y over its z.
        float mask = 0;
    };

    explicit Canvas(int sideTexels = kMaterialTexels) : texels_(ivec2(sideTexels)) {}

    const Grid<Texel>& texels() const { return texels_; }

    /// Lays `paint` over what is there, by its mask.
    void blend(int x, int y, const Texel& paint) {
        Texel& texel = texels_.at(x, y);
        const float mask = paint.mask + texel.mask * (1 - paint.mask);
        const float share = paint.mask / mask;
        texel = {glm::mix(texel.colour, paint.colour, share), glm::mix(texel.tilt, paint.tilt, share), mask};
    }

    /// A round, tapering line. Places and radii are in texels.
    void stroke(vec2 from, vec2 to, float fromRadius, float toRadius, vec3 colour, vec2 tilt = vec2(0));

    /// Darkens what is already painted near a line, as whatever is about to be laid there would.
    void shade(vec2 from, vec2 to, float radius, float darkness);

    /// Multiplies the colours of a square.
    void tint(ivec2 corner, int sideTexels, vec3 gain);

    /// Scales the colours so that what the mask shows averages to `meanColour`. What it hides takes that
    /// colour too, so that filtering makes no dark fringe.
    PlantMaterial finish(vec3 meanColour) const;

private:
    Grid<Texel> texels_;
};

}  // namespace verdure
