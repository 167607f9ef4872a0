// On a globe, a point of the ground is shaded as if it were the middle of a flat scene: the sun and the
// viewer are turned into its own frame, and it takes its own climate and season. Elsewhere nothing changes.
#ifndef VERDURE_LOCALITY_GLSL
#define VERDURE_LOCALITY_GLSL

#include "shaders/lib/aloft.glsl"
#include "shaders/lib/terrain_quads.glsl"

layout(binding = kClimateUnit) uniform sampler2DArray climateTiles;

struct Locality {
    mat3 frame;        ///< Its axes are those of the ground's textures, and may be mirrored.
    mat2 folding;      ///< From the level frame to that one.
    vec2 grainMetres;  ///< Its place in those textures.
};

#ifdef GLOBE
/// From -1 for grey soil to 1 for red.
float soilRedness = 0.0;
#else
const float soilRedness = 0.0;
#endif

/// See GrainFolding.
Locality localityAt(TerrainQuad quad, vec2 uv) {
#ifdef GLOBE
    bool swaps = quad.pastDiagonal + dot(uv, quad.grainSigns * vec2(1.0, -1.0)) > 0.0;
    vec2 signs = quad.grainSigns;
    mat2 folding = swaps ? mat2(0.0, signs.x, signs.y, 0.0) : mat2(signs.x, 0.0, 0.0, signs.y);
    vec2 metres = quad.grainOrigin + signs * uv * quad.sizeMetres;
    return Locality(levelFrameAt(quad, uv) * mat3(transpose(folding)), folding, swaps ? metres.yx : metres);
#else
    return Locality(mat3(1.0), mat2(1.0), quad.grainOrigin + uv * quad.sizeMetres);
#endif
}

#ifdef GLOBE
void enterClimate(vec4 climate) {
    float place = climate.z * float(kSeasonLatitudes - 1);
    int south = min(int(place), kSeasonLatitudes - 2);
    vec4 season = mix(globe.seasons[south], globe.seasons[south + 1], place - float(south));
    land.freshness = season.x;
    land.autumn = season.y;
    land.snow = season.z;
    land.dormancy = season.w;
    land.treeLineMetres = climate.x * kHighestTreeLineMetres;
    land.dryness = climate.y;
    // Dry ranges keep less snow.
    land.snowLineMetres = land.treeLineMetres + 750.0 + 900.0 * climate.y;
    soilRedness = 2.0 * climate.w - 1.0;
}
#endif

/// Sets `light` and `land`, and turns the way to the viewer. The position stays in the world.
void enter(mat3 frame, TerrainQuad quad, vec2 uv, float altitudeMetres, inout Sight sight) {
#ifdef GLOBE
    sight.toViewer = sight.toViewer * frame;
    light.toSun = frameLight.toSun * frame;
    if (globe.hasClimate != 0u) enterClimate(sampleTile(climateTiles, kTileCells, uv, quad.tileLayer));
#ifdef ALOFT
    takeLightAt(altitudeMetres);
#endif
#endif
}

#endif
