// Reads the frame's terrain tiles.
#ifndef VERDURE_TERRAIN_TILES_GLSL
#define VERDURE_TERRAIN_TILES_GLSL

#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/shared.h"

layout(binding = kSurfaceUnit) uniform sampler2DArray surfaceTiles;
layout(binding = kSunTileUnit) uniform sampler2DArray sunTiles;
layout(binding = kSharesUnit) uniform sampler2DArray shareTiles;
layout(binding = kMeadowUnit) uniform sampler2DArray meadowTiles;
layout(binding = kLandUseUnit) uniform sampler2DArray landUseTiles;

#define decodeCentred(encoded) (((encoded)*255.0 - 128.0) / 127.0)

Site siteAt(vec2 uv, float layer) {
    vec4 surface = decodeCentred(sampleTile(surfaceTiles, kTileCells, uv, layer));
    vec4 stand = sampleTile(standTiles, kTileCells, uv, layer);
    return Site(vec3(surface.xy, sqrt(max(1.0 - dot(surface.xy, surface.xy), 0.01))),
                (127.0 * surface.z + 128.0) / 255.0, surface.w, stand.x, stand.y * kMaxVigour, stand.z,
                decodeCentred(stand.w));
}

/// Metres above the sea, and the water's depth, which is negative on land.
vec2 heightAndDepthAt(vec2 uv, float layer) {
    return sampleTile(heightTiles, kTileCells, uv, layer).xy;
}

/// The triangle of the finest mesh that holds a point.
struct Facet {
    vec3 normal;
    float altitudeMetres;
};

Facet facetAt(TerrainQuad quad, vec2 uv) {
    vec2 cell = min(floor(uv * float(kTileCells)), float(kTileCells - 1));
    vec2 within = uv * float(kTileCells) - cell;
    // These are the corners (0, 1), (1, 1), (1, 0) and (0, 0).
    vec4 heights = textureGather(heightTiles, vec3((cell + 1.0) / float(kTileCells + 1), quad.tileLayer));
    bool isFirst = within.x + within.y < 1.0;
    vec2 rises = isFirst ? heights.zx - heights.w : heights.y - heights.xz;
    return Facet(normalize(vec3(-rises, quad.sizeMetres / float(kTileCells))),
                 isFirst ? heights.w + dot(rises, within) : heights.y + dot(rises, within - 1.0));
}

/// How high above the ground the terrain's shadow reaches, and the thickness of its penumbra.
vec2 terrainShadowAt(vec2 uv, float layer) {
    return sampleTile(sunTiles, kSunTileCells, uv, layer).xy;
}

/// llvmpipe runs both sides of a branch, so a scene with no land use has a program that leaves it all out.
vec4 landUseAt(vec2 uv, float layer) {
#ifdef WILD
    return vec4(0.0);
#else
    return land.hasLandUse != 0u ? sampleTile(landUseTiles, kTileCells, uv, layer) : vec4(0.0);
#endif
}

Surfacing surfacingAt(vec2 uv, float layer) {
    vec4 soft = sampleOfPair(shareTiles, 0.0, uv, layer);
    vec4 hard = sampleOfPair(shareTiles, 1.0, uv, layer);
    vec4 meadow = sampleTile(meadowTiles, kTileCells, uv, layer);
    vec4 look = vec4(meadow.rgb * meadow.rgb, meadow.a);
    bool photo = land.hasImagery != 0u;
    return Surfacing(soft.x, soft.y, soft.z, soft.w, hard.x, hard.y, hard.z, hard.w,
                     photo ? vec4(0.0, 0.0, 0.0, 1.0) : look,
                     photo ? vec4(look.rgb / max(look.a * look.a, 1e-5), look.a) : vec4(0.0),
                     landUseAt(uv, layer), 0.0);
}

#endif
