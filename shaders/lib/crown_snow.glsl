// Snow that lies on plants. Meshes, cards, splats and the far canopy all use this.
#ifndef VERDURE_CROWN_SNOW_GLSL
#define VERDURE_CROWN_SNOW_GLSL

#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"

/// It is less than that of deep snow, since needles and twigs show through.
const vec3 kCrownSnowAlbedo = vec3(0.62, 0.67, 0.76);

/// At a smaller scale, lumps of snow give way to their mean.
const float kSnowLumpsPixelsPerMetre = 2.0;

/// Crowns hold snow only while the ground is well covered.
float loadOf(float snow) {
    return smoothstep(0.4, 1.0, snow);
}

/// Snow settles on what faces up and is open to the sky. The share is nearly linear in the normal, so that a
/// far tree's mean normal gives the mean of its snow.
float snowShareOn(PlantPoint point, float snow) {
    float upwards = saturate(0.03 + 0.85 * point.normal.z);
    return loadOf(snow) * upwards * saturate(0.25 + 1.1 * point.skyOpenness);
}

/// Parts a share into lumps with the same mean, where they are large enough to see. `metres` is from the
/// plant's foot.
float inSnowLumps(float share, vec3 metres, float pixelsPerMetre) {
    const mat3 kWavesPerMetre = mat3(0.9, 0.4, 1.3, -0.8, 0.7, 1.7, -0.2, -1.1, 2.1);
    vec3 turns = metres * kWavesPerMetre;
    vec3 waves = abs(2.0 * fract(turns + 0.7 * abs(fract(1.7 * turns.yzx) - 0.5)) - 1.0);
    float even = smoothstep(0.45, 2.55, waves.x + waves.y + waves.z);  // About evenly spread from 0 to 1.
    float lumpy = saturate(0.5 + (share - even) / (0.6 * min(share, 1.0 - share) + 1e-4));
    return mix(share, lumpy * float(share > 0.0), smoothstep(kSnowLumpsPixelsPerMetre, 7.0, pixelsPerMetre));
}

/// Snow passes no green light, so it takes the place of foliage.
PlantPoint underSnow(PlantPoint point, float share) {
    point.albedo = mix(point.albedo, kCrownSnowAlbedo, share);
    point.leaf *= 1.0 - share;
    return point;
}

/// On a stone, a log or a limb, snow lies as one smooth cap, which is as deep and white as that on the
/// ground.
PlantPoint underSnowCap(PlantPoint point, float snow) {
    float share = loadOf(snow) * smoothstep(0.42, 0.58, point.normal.z);
    point.albedo = mix(point.albedo, vec3(0.8), share);
    point.normal = mix(point.normal, normalize(point.normal + vec3(0.0, 0.0, 1.5)), share);
    return point;
}

#endif
