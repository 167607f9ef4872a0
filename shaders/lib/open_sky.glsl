// How much sky a point sees past the crowns that really stand round it. Near the camera, this takes the place
// of the even stand of stand.glsl.
#ifndef VERDURE_OPEN_SKY_GLSL
#define VERDURE_OPEN_SKY_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/records.h"

struct OpenSky {
    float onLevel;    ///< The share of the sky's light that reaches a level surface.
    float onUpright;  ///< And an upright one, over all the ways that it could face.
    vec2 towards;     ///< Points to the side that is more open.
    float trust;      ///< It falls to 0 at the scale where the tiles end.
    /// On the ground: the share of all that, and of scattered light, which the things standing there let by.
    float pastNeighbours;
};

const OpenSky kUnknownSky = OpenSky(1.0, 1.0, vec2(0.0), 0.0, 1.0);

/// `cell` counts from the corner of the tile's quad. A tile's layers lie one after another down its texture.
OpenSky openSkyAt(LandBlock land, sampler2DArray skyTiles, float tile, vec2 cell, float heightMetres,
                  float pixelsPerMetre) {
    const float kTopLayer = float(kSkyLayers - 1);
    float level = max(heightMetres / land.skyLayerMetres, 0.0);
    float lower = min(floor(level), kTopLayer);
    vec2 texel = clamp(cell + float(kSkyMarginCells), 0.5, float(kSkyTexels) - 0.5) / float(kSkyTexels);
    vec4 value = textureLod(skyTiles, vec3(texel.x, (texel.y + lower) / float(kSkyLayers), tile), 0.0);
    if (heightMetres > 0.0) {
        vec4 above =
            textureLod(skyTiles, vec3(texel.x, (texel.y + lower + 1.0) / float(kSkyLayers), tile), 0.0);
        value = mix(value, lower < kTopLayer ? above : vec4(1.0, 0.5, 0.5, 1.0), saturate(level - lower));
    }
    float trust = tile < 0.0 ? 0.0 : smoothstep(1.0, 1.8, pixelsPerMetre / land.skyPixelsPerMetre);
    return OpenSky(value.r, value.a, value.gb - 0.5, trust, 1.0);
}

/// The quads that have contact tiles reach, at the least, to a quarter of the distance that sky tiles do.
OpenSky openSkyOnGround(LandBlock land, sampler2DArray skyTiles, sampler2DArray contactTiles, uint quadIndex,
                        TerrainQuad quad, vec2 uv, float pixelsPerMetre) {
    vec3 inTile = 255.0 * unpackUnorm4x8(quad.inSkyTile).xyz;
    OpenSky sky = openSkyAt(land, skyTiles, quad.skyLayer, inTile.xy + inTile.z * uv, 0.0, pixelsPerMetre);
    bool hasContacts = quad.skyLayer >= 0.0 && inTile.z < float(kSkyCells) - 0.5;
    float share = hasContacts ? smoothstep(4.0, 7.0, pixelsPerMetre / land.skyPixelsPerMetre) : 0.0;
    sky.pastNeighbours = mix(1.0, sampleTile(contactTiles, kTileCells, uv, float(quadIndex)).x, share);
    return sky;
}

/// The point belongs to one of the page's plants.
OpenSky openSkyInCrown(LandBlock land, sampler2DArray skyTiles, PlantPage page, vec3 position,
                       float heightMetres, float pixelsPerMetre) {
    mat2 quadFromWorld = inverse(mat2(page.du.xy, page.dv.xy));
    vec2 cell = float(kSkyCells) * (quadFromWorld * (position.xy - page.origin.xy));
    OpenSky sky = openSkyAt(land, skyTiles, page.skyLayer, cell, heightMetres, pixelsPerMetre);
    sky.towards = mat2(normalize(page.du.xy), normalize(page.dv.xy)) * sky.towards;
    return sky;
}

/// To first order in the normal. The shorter a mean normal is, the more ways the surface faces.
float skyShareOn(OpenSky sky, vec3 normal) {
    float upright = max(sky.onUpright + 2.4 * dot(normal.xy, sky.towards), 0.3 * sky.onUpright);
    return mix(upright, sky.onLevel, 0.5 + 0.5 * (square(normal.z) - dot(normal.xy, normal.xy)));
}

#endif
