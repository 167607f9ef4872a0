// The frame's terrain quads and their tiles.
#ifndef VERDURE_TERRAIN_QUADS_GLSL
#define VERDURE_TERRAIN_QUADS_GLSL

#include "shaders/lib/records.glsl"
#include "shaders/lib/uniforms.glsl"

layout(binding = kHeightUnit) uniform sampler2DArray heightTiles;
layout(binding = kSurfaceUnit) uniform sampler2DArray surfaceTiles;
layout(binding = kStandUnit) uniform sampler2DArray standTiles;
layout(binding = kSunTileUnit) uniform sampler2DArray sunTiles;

/// A tile's outermost samples lie on its quad's edges.
vec4 sampleTile(sampler2DArray tiles, int cells, vec2 uv, float layer) {
    return textureLod(tiles, vec3((uv * float(cells) + 0.5) / float(cells + 1), layer), 0.0);
}

#define decodeCentred(encoded) (((encoded)*255.0 - 128.0) / 127.0)

struct Site {
    vec3 normal;
    float shelter;
    float inside;  ///< Positive within the scene's data, in pairs of cells.
    float cover;
    float vigour;
    float blend;
    float hollow;  ///< From -1 on a spur to 1 in a gully.
};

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

/// See SurfacePatch.
vec3 seaAt(TerrainQuad quad, vec2 uv) {
    return quad.origin +
           (uv.x * (quad.du + uv.x * quad.duu + uv.y * quad.duv) + uv.y * (quad.dv + uv.y * quad.dvv));
}

vec3 upFrom(vec3 sea) {
    return vec3(0.0, 0.0, 1.0) + land.curvature * (sea + vec3(0.0, 0.0, camera.altitudeMetres));
}

/// The ground's level frame, from the steps that u and v take.
mat3 levelFrame(vec3 du, vec3 dv, vec3 up) {
    up = normalize(up);
    vec3 y = normalize(cross(up, du + cross(dv, up)));
    return mat3(cross(y, up), y, up);
}

mat3 levelFrameAt(TerrainQuad quad, vec2 uv) {
    return levelFrame(quad.du + 2.0 * uv.x * quad.duu + uv.y * quad.duv,
                      quad.dv + 2.0 * uv.y * quad.dvv + uv.x * quad.duv, upFrom(seaAt(quad, uv)));
}

/// A map tile ends, smoothly, where the scene's data do.
float opacityOnData(Site site, TerrainQuad quad, float pixelsPerMetre) {
    // `inside` saturates, so the edge must be no wider than its range, however small the cells are.
    float rangePixels = max(2.0 * quad.sizeMetres / float(kTileCells) * pixelsPerMetre, 0.51);
    return land.clipToData == 0u ? 1.0 : saturate(0.5 + site.inside * rangePixels);
}

/// How high above the ground the terrain's shadow reaches, and the thickness of its penumbra.
vec2 terrainShadowAt(vec2 uv, float layer) {
    return sampleTile(sunTiles, kSunTileCells, uv, layer).xy;
}

#endif
