// The tiles of a model's close textures: see render/bake/material_tiles.hpp.
#ifndef VERDURE_CLOSE_TILES_GLSL
#define VERDURE_CLOSE_TILES_GLSL

#include "shaders/bindings.h"

/// The first five words hold the layers of tiles 1 to 20, a byte each. The last is the number of close
/// levels.
layout(location = kCloseTilesLocation) uniform uvec4 closeTiles[2];

/// Where the usual texture would be magnified, this moves `uv` and `layer` into the tile of the close level
/// that fits, and makes the mip `level` that of the tile.
void enterCloseTile(float sideTexels, inout vec2 uv, inout uint layer, inout float level) {
    float closer = clamp(-round(level), 0.0, float(closeTiles[1].w));
    if (closer == 0.0) return;
    float across = exp2(closer);
    vec2 at = fract(uv) * across;
    uvec2 tile = uvec2(min(at, across - 1.0));
    uvec4 rows = uvec4(closeTiles[0].yzw, closeTiles[1].x);
    layer = closer == 1.0 ? closeTiles[0].x >> (8u * (2u * tile.y + tile.x)) : rows[tile.y] >> (8u * tile.x);
    layer &= 255u;
    // A layer repeats, so the filter must stay inside it, or it would blend in the tile's far side.
    float margin = 0.55 / sideTexels;
    uv = clamp(at - vec2(tile), margin, 1.0 - margin);
    level += closer;
}

#endif
