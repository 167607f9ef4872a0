// Lookups in the cascades.
#ifndef VERDURE_SHADOW_MAPS_GLSL
#define VERDURE_SHADOW_MAPS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"

struct Cascade {
    vec3 scale;
    vec3 offset;
    float texelMetres;
    float layer;
    float limit;  ///< Past this texture coordinate, the map holds what earlier frames left.
};

/// Where two overlap, `chance` picks between them, which blends them.
Cascade cascadeAt(ShadowBlock shadows, float depthMetres, float chance) {
    float level = (log2(shadows.reachMetres / max(depthMetres, 1e-3)) - chance * log2(kCascadeOverlap)) /
                  log2(kCascadeRatio);
    int index = int(clamp(level, 0.0, shadows.lastCascade));
    return Cascade(shadows.scales[index].xyz, shadows.offsets[index].xyz, shadows.scales[index].w,
                   float(index), shadows.offsets[index].w);
}

/// Texture coordinates and depth, `asideMetres` across the sun's rays from a point.
vec3 placeInMap(ShadowBlock shadows, Cascade cascade, vec3 position, vec2 asideMetres) {
    return (position * mat3(shadows.right, shadows.up, shadows.toSun) + vec3(asideMetres, 0.0)) *
               cascade.scale +
           cascade.offset;
}

/// The four texels that meet at a corner.
vec4 depthsRoundCorner(sampler2DArray cascadeMaps, Cascade cascade, vec2 corner) {
    return textureGather(cascadeMaps, vec3(corner / float(kCascadeTexels), cascade.layer));
}

/// 1 for each texel that lets the sun reach `depth`. They are compared here because a sampler compares only a
/// texture of depths, which a compute shader cannot write.
vec4 sunlightThrough(vec4 texelDepths, float depth) {
    return step(texelDepths, vec4(max(depth, 0.0)));
}

/// One filtered tap.
float sunlightInMap(ShadowBlock shadows, sampler2DArray cascadeMaps, Cascade cascade, vec3 position,
                    vec2 asideMetres) {
    vec3 at = placeInMap(shadows, cascade, position, asideMetres);
    vec2 texels = min(at.xy, cascade.limit) * float(kCascadeTexels) + 0.5;
    vec4 lit = sunlightThrough(depthsRoundCorner(cascadeMaps, cascade, floor(texels)), at.z);
    vec2 rows = mix(lit.wx, lit.zy, fract(texels.x));
    return mix(rows.x, rows.y, fract(texels.y));
}

/// The mean of the nearest 2 x 2 texels. Partial coverage is a pattern of that size, which any other tap
/// would show as a lattice on smooth ground.
float sunlightInFourTexels(ShadowBlock shadows, sampler2DArray cascadeMaps, Cascade cascade, vec3 position,
                           vec2 asideMetres) {
    vec3 at = placeInMap(shadows, cascade, position, asideMetres);
    vec2 corner = round(min(at.xy, cascade.limit) * float(kCascadeTexels));
    return dot(sunlightThrough(depthsRoundCorner(cascadeMaps, cascade, corner), at.z), vec4(0.25));
}

const int kSmoothShadowTaps = 9;

/// A bell that falls to nothing at an offset of 1.
vec2 bellAt(vec2 offset) {
    vec2 rest = max(1.0 - offset * offset, 0.0);
    return rest * rest;
}

/// Blurs the shadow over 6 x 6 texels, with weights that change smoothly from point to point. The weight of a
/// texel is the sum of a bell at its four corners. That makes the result a blend of means of 2 x 2 texels, so
/// the pattern of partial coverage does not show. The light is averaged over two points, which lie
/// `beyondMetres` towards the sun. Pass kSmoothShadowTaps as `taps`, or pass 0 to skip the work and get 0.
float smoothSunlight(ShadowBlock shadows, sampler2DArray cascadeMaps, Cascade cascade, vec3 position,
                     vec2 beyondMetres, float radiusMetres, int taps) {
    vec3 at = placeInMap(shadows, cascade, position, vec2(0.0));
    vec2 depths = at.z + cascade.scale.z * beyondMetres;
    vec2 texels = at.xy * float(kCascadeTexels);
    float lastCorner = round(cascade.limit * float(kCascadeTexels));
    // The bell's variance is a seventh of its reach squared. It is set to the variance of the sun's disc plus
    // that of one texel. A bell that reached further than 2.5 texels would be cut off by the taps.
    float reachTexels = min(sqrt(7.0 * (square(radiusMetres / cascade.texelMetres) / 4.0 + 1.0 / 12.0)), 2.5);
    vec2 litAndAll = vec2(0.0);
    for (int index = 0; index < taps; ++index) {
        vec2 corner = round(texels) + 2.0 * vec2(index % 3 - 1, index / 3 - 1);
        vec2 offset = corner - texels;
        vec2 low = bellAt(offset / reachTexels) + bellAt((offset - 1.0) / reachTexels);
        vec2 high = bellAt(offset / reachTexels) + bellAt((offset + 1.0) / reachTexels);
        vec4 weights = vec4(low.x, high.x, high.x, low.x) * vec4(high.yy, low.yy);
        vec4 casters = depthsRoundCorner(cascadeMaps, cascade, min(corner, lastCorner));
        litAndAll +=
            vec2(dot(weights, sunlightThrough(casters, depths.x) + sunlightThrough(casters, depths.y)),
                 dot(weights, vec4(2.0)));
    }
    return litAndAll.x / max(litAndAll.y, 1e-6);
}

/// 1 where shadows come from the maps, and 0 where they come from the stand's model. `nearer` moves that
/// change.
float shareFromMaps(ShadowBlock shadows, Sight sight, float nearer) {
    return smoothstep(nearer, 1.6 * nearer, sight.pixelsPerMetre / shadows.fadedPixelsPerMetre);
}

#endif
