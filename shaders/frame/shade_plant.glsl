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

Shading shadePlant(Sample point, PlantInstance plant, PlantPoint surface, Sight sight) {
    const bool kIsNear = kMaterial != kFarCard;
    OpenSky sky = !kIsNear
                      ? kUnknownSky
                      : openSkyInCrown(land, skyTiles, pageAt(ownerOf(point.identity) / uint(kPagePlants)),
                                       sight.position, sight.position.z - plant.foot.z, sight.pixelsPerMetre);
    LandBlock here = land;
    here.snow = snowAt(land.snowCover, camera.altitudeMetres + plant.foot.z);
    return Shading(
        plantRadiance(light, here, shadows, cascadeMaps, plant, surface, sky, sight, point.chance, kIsNear),
        shareOfCover(plant), 1.0);
}

#endif
