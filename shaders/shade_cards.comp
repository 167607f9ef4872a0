#version 450
#extension GL_GOOGLE_include_directive : require
// variants: FOG ALOFT

#include "shaders/lib/card_point.glsl"
#include "shaders/lib/plant_light.glsl"

const uint kMaterial = kCard;
#include "shaders/lib/shade_pixel.glsl"

bool isSmooth(float firstMetres, float lastMetres) {
    return false;
}

Shading shade(Sample point) {
    PlantInstance plant = instanceAt(ownerOf(point.identity));
    Sight sight = point.sight;
    PlantPoint baked = cardPointAt(plant, point.identity, point.chance.yx - 0.5, sight);
    return Shading(plantRadiance(plant, baked, sight, point.chance), shareOfCover(plant), 1.0);
}
