// Whether a viewer needs a plant.
#ifndef VERDURE_CULLING_GLSL
#define VERDURE_CULLING_GLSL

#include "shaders/blocks.h"

struct Capsule {
    vec3 foot;
    vec3 top;
    float radiusMetres;
};

/// Whether it lies wholly past one of a view's four sides.
bool isOutside(Capsule capsule, mat4 clipFromWorld) {
    mat4 rows = transpose(clipFromWorld);
    bool outside = false;
    for (int side = 0; side < 4; ++side) {
        vec4 plane = rows[3] + (side < 2 ? rows[side] : -rows[side - 2]);
        float inwards = max(dot(plane.xyz, capsule.foot), dot(plane.xyz, capsule.top)) + plane.w;
        outside = outside || inwards < -capsule.radiusMetres * length(plane.xyz);
    }
    return outside;
}

bool isHiddenInGrid(RasterBlock raster, samplerBuffer depthGrid, vec2 low, vec2 high, float nearestDepth,
                    int mostCells) {
    ivec2 size = ivec2(ceil(raster.gridScale));
    ivec2 first = clamp(ivec2((0.5 + 0.5 * low) * raster.gridScale), ivec2(0), size - 1);
    ivec2 last = clamp(ivec2((0.5 + 0.5 * high) * raster.gridScale), ivec2(0), size - 1);
    bool hidden = (last.x - first.x + 1) * (last.y - first.y + 1) <= mostCells;
    for (ivec2 cell = last; hidden && cell.y >= first.y;) {
        hidden =
            texelFetch(depthGrid, raster.firstCell + cell.y * raster.cellsPerRow + cell.x).x > nearestDepth;
        cell = cell.x > first.x ? ivec2(cell.x - 1, cell.y) : ivec2(last.x, cell.y - 1);
    }
    return hidden;
}

/// Whether it is out of the raster pass's picture, or behind all that matters in it. One that spans more than
/// `mostCells` of the depth grid is not looked up there.
bool isCulled(RasterBlock raster, samplerBuffer depthGrid, Capsule capsule, int mostCells) {
    capsule.radiusMetres += raster.slackMetres;
    if (isOutside(capsule, raster.clipFromWorld)) return true;
    mat4 rows = transpose(raster.clipFromWorld);
    vec4 reach = capsule.radiusMetres *
                 vec4(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz), length(rows[3].xyz));
    vec4 a = vec4(capsule.foot, 1.0) * rows, b = vec4(capsule.top, 1.0) * rows;
    vec4 low = min(a, b) - reach, high = max(a, b) + reach;
    if (low.w < kNearMetres) return high.w < 0.0;
    vec2 least = min(low.xy / low.w, low.xy / high.w), most = max(high.xy / low.w, high.xy / high.w);
    return isHiddenInGrid(raster, depthGrid, max(least, -1.0), min(most, 1.0), min(high.z / low.w, 2.0),
                          mostCells);
}

#endif
