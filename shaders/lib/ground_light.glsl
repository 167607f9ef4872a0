// How the ground answers light. Grass uses this too, which is why it can dissolve into the ground.
#ifndef VERDURE_GROUND_LIGHT_GLSL
#define VERDURE_GROUND_LIGHT_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/open_sky.glsl"
#include "shaders/lib/shadow_maps.glsl"
#include "shaders/lib/snow_pack.glsl"
#include "shaders/lib/stand.glsl"

/// At a grazing angle a pixel covers a long strip of a surface, over which shadows would alias.
vec3 pixelStripMetres(Sight sight, vec3 normal) {
    float facing = dot(normal, sight.toViewer);
    return (sight.toViewer - facing * normal) / (sight.pixelsPerMetre * max(facing, 0.02));
}

/// Returns the share of the sunlight that is stopped by things close to a point. `closeMetres` holds two
/// limits for what counts as close, and the result is the mean over both.
float shadeFromCloseBy(ShadowBlock shadows, sampler2DArray cascadeMaps, Cascade cascade, vec3 position,
                       vec2 closeMetres) {
    float shade = 0.0;
    for (int index = 0; index < 2; ++index) {
        // Taps a texel apart cancel most of the lattice that stands for thin twigs.
        vec2 aside = vec2((float(index) - 0.5) * cascade.texelMetres);
        shade += 0.5 * (sunlightInMap(shadows, cascadeMaps, cascade,
                                      position + closeMetres[index] * shadows.toSun, aside) -
                        sunlightInMap(shadows, cascadeMaps, cascade, position, aside));
    }
    return shade;
}

/// Crowns are some way overhead, so the sun's width blurs their shadows. What stands close to the point casts
/// a sharp one, so a trunk's shadow softens along its length. `chance` turns the taps, and picks a cascade.
float sunlightPastCrowns(LandBlock land, ShadowBlock shadows, sampler2DArray cascadeMaps, Sight sight,
                         vec3 normal, vec2 chance, int mostTaps) {
    const float kGoldenAngle = 2.39996;
    Cascade cascade = cascadeAt(shadows, sight.depthMetres, chance.y);
    float radius = max(0.9 * cascade.texelMetres, kSunRadians * land.standHeightMetres);
    vec3 strip = pixelStripMetres(sight, normal);
    vec3 position = sight.position + 2.0 * cascade.texelMetres * shadows.toSun;
    // The maps must be finer than the blur for sharp and soft shadows to differ.
    vec2 closeMetres = radius > cascade.texelMetres ? vec2(1.8, 5.5) : vec2(0.0);
    // Where a texel spans many pixels, scattered taps would each show as a square fleck of sun.
    bool isMagnified =
        mostTaps >= kSmoothShadowTaps && cascade.texelMetres > max(4.0 / sight.pixelsPerMetre, length(strip));
    float lit = smoothSunlight(shadows, cascadeMaps, cascade, position, closeMetres, radius,
                               isMagnified ? kSmoothShadowTaps : 0);

    float wantedTaps = max(3.4 * radius, 0.4 * length(strip)) / max(cascade.texelMetres, 1e-6);
    int taps = isMagnified ? 0 : int(min(max(wantedTaps, 3.0), float(mostTaps)));
    vec2 turn = turnBy(2.0 * kPi * chance.x);
    for (int index = 0; index < taps; ++index) {
        float share = (float(index) + 0.5) / float(taps);
        vec3 beyond = position + ((index & 1) == 0 ? closeMetres.x : closeMetres.y) * shadows.toSun;
        lit += sunlightInFourTexels(shadows, cascadeMaps, cascade, beyond + (share - 0.5) * strip,
                                    radius * sqrt(share) * turn) /
               float(taps);
        turn = turned(turn, turnBy(kGoldenAngle));
    }
    return (1.0 - shadeFromCloseBy(shadows, cascadeMaps, cascade, position, closeMetres)) * lit;
}

/// The optical depth of the crowns over the ground, as far as the sky's light goes.
float depthOverGround(LandBlock land, float shelter, float blend, OpenSky sky) {
    return mix(standDepth(land, shelter, blend), depthUnderSky(land, sky.onLevel), sky.trust);
}

/// Irradiance: from the sun's beam where no crown is in its way, and from all else.
struct GroundLight {
    vec3 direct;
    vec3 diffuse;
};

/// `blades` is the share that stands upright: it catches a low sun, and glows against it.
GroundLight groundLight(LightBlock light, LandBlock land, vec3 normal, float blades, float standDepth,
                        float blend, vec3 sun, vec3 toViewer) {
    float facing = saturate(dot(normal, light.toSun));
    float sunCosine = dot(toViewer, light.toSun);
    vec3 upright =
        0.2 + vec3(0.62, 0.62, 0.14) * square(saturate(-sunCosine)) + 0.12 * square(saturate(sunCosine));
    vec3 direct = mix(vec3(facing), 0.62 * facing + upright * smoothstep(0.0, 0.12, facing), blades);
    return GroundLight(sun * direct,
                       sun * scatteredInStand(light, land, standDepth, leafinessOf(land, blend)) +
                           skyShare(land, standDepth) *
                               (ambientOn(light, normal) + lightFromSnow(light, land.snow, sun, normal)));
}

/// From 0 where the ground stands in for grass of that height, to 1 where each clump shows its own shading.
float grassNearness(LandBlock land, float heightMetres, Sight sight) {
    return smoothstep(kDissolvedClumpPixels, 5.0 * kDissolvedClumpPixels,
                      heightMetres * land.grassFineness * sight.pixelsPerMetre);
}

#endif
