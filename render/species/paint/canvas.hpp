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

    /// Multiplies the colour of what is already painted near a line: by `gain` on the line, and less further
    /// out.
    void stain(vec2 from, vec2 to, float radius, vec3 gain);

    /// Replaces a square with the whole of another canvas.
    void paste(ivec2 corner, const Canvas& other);

    /// Over a square: the mean of the colour times the mask, and of the mask.
    vec4 meanOf(ivec2 corner, int sideTexels) const;

    /// Tints a square so that what it shows has the same colour as something else, whose mean is given.
    void matchColour(ivec2 corner, int sideTexels, vec4 mean);

    /// Scales the colours so that what the mask shows averages to `meanColour`. What it hides takes that
    /// colour too, so that filtering makes no dark fringe.
    PlantMaterial finish(vec3 meanColour) const;

private:
    Grid<Texel> texels_;
};

}  // namespace verdure
