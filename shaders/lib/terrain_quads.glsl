// Terrain quads, and what their tiles say of a point.
#ifndef VERDURE_TERRAIN_QUADS_GLSL
#define VERDURE_TERRAIN_QUADS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

/// A tile's outermost samples lie on its quad's edges.
vec4 sampleTile(sampler2DArray tiles, int cells, vec2 uv, float layer) {
    return textureLod(tiles, vec3((uv * float(cells) + 0.5) / float(cells + 1), layer), 0.0);
}

/// OpenGL promises a shader only 16 textures, so some layers hold two tiles, one above the other.
vec4 sampleOfPair(sampler2DArray tiles, float which, vec2 uv, float layer) {
    vec2 share = (uv * float(kTileCells) + 0.5) / float(kTileCells + 1);
    return textureLod(tiles, vec3(share.x, 0.5 * (share.y + which), layer), 0.0);
}

struct Site {
    vec3 normal;
    float shelter;
    float inside;  ///< Positive within the scene's data, in pairs of cells.
    float cover;
    float vigour;
    float blend;
    float hollow;  ///< From -1 on a spur to 1 in a gully.
};

/// See SurfacePatch.
vec3 seaAt(TerrainQuad quad, vec2 uv) {
    return quad.origin +
           (uv.x * (quad.du + uv.x * quad.duu + uv.y * quad.duv) + uv.y * (quad.dv + uv.y * quad.dvv));
}

vec3 upFrom(CameraBlock camera, LandBlock land, vec3 sea) {
    return vec3(0.0, 0.0, 1.0) + land.curvature * (sea + vec3(0.0, 0.0, camera.altitudeMetres));
}

/// The ground's level frame, from the steps that u and v take.
mat3 levelFrame(vec3 du, vec3 dv, vec3 up) {
    up = normalize(up);
    vec3 y = normalize(cross(up, du + cross(dv, up)));
    return mat3(cross(y, up), y, up);
}

mat3 levelFrameAt(CameraBlock camera, LandBlock land, TerrainQuad quad, vec2 uv) {
    return levelFrame(quad.du + 2.0 * uv.x * quad.duu + uv.y * quad.duv,
                      quad.dv + 2.0 * uv.y * quad.dvv + uv.x * quad.duv,
                      upFrom(camera, land, seaAt(quad, uv)));
}

/// A map tile ends, smoothly, where the scene's data do.
float opacityOnData(LandBlock land, Site site, TerrainQuad quad, float pixelsPerMetre) {
    // `inside` saturates, so the edge must be no wider than its range, however small the cells are.
    float rangePixels = max(2.0 * quad.sizeMetres / float(kTileCells) * pixelsPerMetre, 0.51);
    return land.clipToData == 0u ? 1.0 : saturate(0.5 + site.inside * rangePixels);
}

/// Returns 1 on the line that marks the edge of the data, and 0 beside it.
float onDataEdge(LandBlock land, Site site, TerrainQuad quad, float pixelsPerMetre) {
    const float kHalfWidthPixels = 2.0;
    float rangePixels = 2.0 * quad.sizeMetres / float(kTileCells) * pixelsPerMetre;
    return float(land.showsDataEdge) *
           saturate(min(kHalfWidthPixels + 0.5, 0.9 * rangePixels) - abs(site.inside) * rangePixels);
}

/// What the scene's classes and maps say; see TerrainTile.
struct Surfacing {
    float turf, soil, litter, grass;
    float rock, scree, sand, snow;
    vec4 meadow;
    vec4 photo;    ///< Its reflectance, and its share.
    vec4 use;      ///< See TerrainTile::landUse.
    float shrubs;  ///< The optical depth of those that the ground stands in for.
};

#endif
