// The sections of a model's close textures: see render/bake/material_sections.hpp.
#ifndef VERDURE_CLOSE_SECTIONS_GLSL
#define VERDURE_CLOSE_SECTIONS_GLSL

#include "shaders/bindings.h"

/// The first five words hold the layers of sections 1 to 20, a byte each. The last is the number of close
/// levels.
layout(location = kCloseSectionsLocation) uniform uvec4 closeSections[2];

/// Where the usual texture would be magnified, this moves `uv` and `layer` into the section of the close
/// level that fits, and makes the mip `level` that of the section.
void enterCloseSection(float sideTexels, inout vec2 uv, inout uint layer, inout float level) {
    float closer = clamp(-round(level), 0.0, float(closeSections[1].w));
    if (closer == 0.0) return;
    float across = exp2(closer);
    vec2 at = fract(uv) * across;
    uvec2 section = uvec2(min(at, across - 1.0));
    uvec4 rows = uvec4(closeSections[0].yzw, closeSections[1].x);
    layer = closer == 1.0 ? closeSections[0].x >> (8u * (2u * section.y + section.x))
                          : rows[section.y] >> (8u * section.x);
    layer &= 255u;
    // A layer repeats, so the filter must stay inside it, or it would blend in the section's far side.
    float margin = 0.55 / sideTexels;
    uv = clamp(at - vec2(section), margin, 1.0 - margin);
    level += closer;
}

#endif
