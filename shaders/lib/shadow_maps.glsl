// Lookups in the cascades.
#ifndef VERDURE_SHADOW_MAPS_GLSL
#define VERDURE_SHADOW_MAPS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"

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

/// 1 for each of the four texels round a corner of theirs that lets the sun reach `depth`. They are compared
/// here because a sampler compares only a texture of depths, which a compute shader cannot write.
vec4 sunlightRoundCorner(sampler2DArray cascadeMaps, Cascade cascade, vec2 corner, float depth) {
    return step(textureGather(cascadeMaps, vec3(corner / float(kCascadeTexels), cascade.layer)),
                vec4(max(depth, 0.0)));
}

/// One filtered tap.
float sunlightInMap(ShadowBlock shadows, sampler2DArray cascadeMaps, Cascade cascade, vec3 position,
                    vec2 asideMetres) {
    vec3 at = placeInMap(shadows, cascade, position, asideMetres);
    vec2 texels = min(at.xy, cascade.limit) * float(kCascadeTexels) + 0.5;
    vec4 lit = sunlightRoundCorner(cascadeMaps, cascade, floor(texels), at.z);
    vec2 rows = mix(lit.wx, lit.zy, fract(texels.x));
    return mix(rows.x, rows.y, fract(texels.y));
}

/// The mean of the nearest 2 x 2 texels. Partial coverage is a pattern of that size, which any other tap
/// would show as a lattice on smooth ground.
float sunlightInFourTexels(ShadowBlock shadows, sampler2DArray cascadeMaps, Cascade cascade, vec3 position,
                           vec2 asideMetres) {
    vec3 at = placeInMap(shadows, cascade, position, asideMetres);
    vec2 corner = round(min(at.xy, cascade.limit) * float(kCascadeTexels));
    return dot(sunlightRoundCorner(cascadeMaps, cascade, corner, at.z), vec4(0.25));
}

/// 1 where shadows come from the maps, and 0 where they come from the stand's model. `nearer` moves that
/// change.
float shareFromMaps(ShadowBlock shadows, Sight sight, float nearer) {
    return smoothstep(nearer, 1.6 * nearer, sight.pixelsPerMetre / shadows.fadedPixelsPerMetre);
}

#endif
