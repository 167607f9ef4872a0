// What the shading of cards and of meshes have in common.
#ifndef VERDURE_SHADE_PLANT_GLSL
#define VERDURE_SHADE_PLANT_GLSL

#include "shaders/frame/records.glsl"
#include "shaders/frame/shade_pixel.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/plant_light.glsl"

bool isSmooth(float firstMetres, float lastMetres) {
    return false;
}

/// A pixel's four samples make a rotated grid, which each round moves.
vec2 jitterOf(ivec2 at) {
    vec2 grid = mat2(0.25, 0.5, 0.5, -0.25) * (vec2(at & 1) - 0.5) * float(camera.samplesAcross - 1);
    return fract(grid + 0.5 + float(camera.roundIndex) * vec2(0.618034, 0.414214)) - 0.5;
}

/// Close up, a texel of a shadow map covers many pixels, and taps that differed from pixel to pixel would
/// print a pattern on it. So on a mesh, only a pixel's own samples differ.
vec2 shadowChanceOf(Sample point) {
    if (kMaterial == kCard || kMaterial == kFarCard || camera.samplesAcross == 1) return point.chance;
    return fract(0.5 + jitterOf(point.at));
}

Shading shadePlant(Sample point, PlantInstance plant, PlantPoint surface, Sight sight) {
    const bool kIsNear = kMaterial != kFarCard;
    OpenSky sky = !kIsNear
                      ? kUnknownSky
                      : openSkyInCrown(land, skyTiles, pageAt(ownerOf(point.identity) / uint(kPagePlants)),
                                       sight.position, sight.position.z - plant.foot.z, sight.pixelsPerMetre);
    LandBlock here = land;
    here.snow = snowAt(land.snowCover, camera.altitudeMetres + plant.foot.z);
    vec3 radiance = plantRadiance(light, here, shadows, cascadeMaps, plant, surface, sky, sight,
                                  shadowChanceOf(point), kIsNear);
    if (kIsNear) radiance *= gainFromProminence(camera, prominenceAt(point, 1));
    return Shading(radiance, shareOfCover(plant), 1.0);
}

#endif
