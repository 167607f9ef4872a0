#version 450
#extension GL_GOOGLE_include_directive : require
// variants: FOG

#include "shaders/lib/atlas.glsl"
#include "shaders/lib/models.glsl"
#include "shaders/lib/plant_light.glsl"

const uint kMaterial = kCard;
#include "shaders/lib/shade_pixel.glsl"

bool isSmooth(float firstMetres, float lastMetres) {
    return false;
}

Shading shade(Sample point) {
    PlantInstance plant = instances[ownerOf(point.identity)];
    vec3 at = vec3(uvOf(point.identity), models[modelOf(plant.modelAndFlags)].layer);
    float depth;
    PlantPoint baked = bakedPoint(at, mipOf(point.identity),
                                  turnBy(2.0 * kPi * float(extraOf(point.identity)) / kTurnSteps), depth);
    Sight sight = point.sight;
    sight.position += sight.toViewer * depth * unpackHalf2x16(plant.stemScaleAndDepthRange).y;
    return Shading(plantRadiance(plant, baked, sight, point.chance), shareOfCover(plant), 1.0);
}
