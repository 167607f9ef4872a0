// On a globe, a point of the ground is shaded as if it were the middle of a flat scene: the sun and the
// viewer are turned into its own frame, and it takes its own climate and season. Elsewhere nothing changes.
#ifndef VERDURE_LOCALITY_GLSL
#define VERDURE_LOCALITY_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/aloft.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/records.h"

layout(binding = kClimateUnit) uniform sampler2DArray climateTiles;

struct Locality {
    mat3 frame;        ///< Its axes are those of the ground's textures, and may be mirrored.
    mat2 folding;      ///< From the level frame to that one.
    vec2 grainMetres;  ///< Its place in those textures.
};

/// See GrainFolding.
Locality localityAt(TerrainQuad quad, vec2 uv) {
#ifdef GLOBE
    bool swaps = quad.pastDiagonal + dot(uv, quad.grainSigns * vec2(1.0, -1.0)) > 0.0;
    vec2 signs = quad.grainSigns;
    mat2 folding = swaps ? mat2(0.0, signs.x, signs.y, 0.0) : mat2(signs.x, 0.0, 0.0, signs.y);
    vec2 metres = quad.grainOrigin + signs * uv * quad.sizeMetres;
    return Locality(levelFrameAt(camera, land, quad, uv) * mat3(transpose(folding)), folding,
                    swaps ? metres.yx : metres);
#else
    return Locality(mat3(1.0), mat2(1.0), quad.grainOrigin + uv * quad.sizeMetres);
#endif
}

/// See TerrainTile for what the texels hold.
LandBlock landInClimate(vec4 texel, vec4 minerals, float altitudeMetres) {
    vec2 celsius = kColdestCelsius + kCelsiusRange * texel.xy;
    Climate climate = Climate(celsius.x, celsius.y, 2.0 * texel.z - 1.0, texel.w);
    Season season = seasonOf(climate, altitudeMetres, globe.calendar);
    LandBlock own = land;
    own.freshness = season.freshness;
    own.autumn = season.autumn;
    own.dormancy = season.dormancy;
    own.snowCover = snowCoverOf(climate, globe.calendar);
    own.treeLineMetres = treeLineMetresOf(climate);
    own.snowLineMetres = snowLineMetresOf(climate);
    own.dryness = climate.dryness;
    own.minerals = minerals * vec2(kBrightestMineral, 2.0).xyxy - vec2(0.0, 1.0).xyxy;
    return own;
}

/// The light and the land at one point.
struct LocalConditions {
    LightBlock light;
    LandBlock land;
};

/// This also turns the sight's way to the viewer into `frame`. Its position stays in the world.
LocalConditions enter(mat3 frame, TerrainQuad quad, vec2 uv, float altitudeMetres, inout Sight sight) {
    LocalConditions here = LocalConditions(light, land);
#ifdef GLOBE
    sight.toViewer = sight.toViewer * frame;
    here.light.toSun = light.toSun * frame;
    if (globe.hasClimate != 0u) {
        here.land = landInClimate(sampleOfPair(climateTiles, 0.0, uv, quad.tileLayer),
                                  sampleOfPair(climateTiles, 1.0, uv, quad.tileLayer), altitudeMetres);
    }
#ifdef ALOFT
    here.light = lightAloft(bySunHeight, here.light, globe.floorMetres, altitudeMetres);
#endif
#endif
    here.land.snow = snowAt(here.land.snowCover, altitudeMetres);
    return here;
}

#endif
