// A stand as a turbid layer of crowns (Nilson 1971): what trees do to each other's light, on average.
#ifndef VERDURE_STAND_GLSL
#define VERDURE_STAND_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/math.glsl"

float byBlend(vec4 values, float blend) {
    return dot(values, saturate(1.0 - abs(vec4(0.0, 1.0, 2.0, 3.0) - clamp(4.0 * blend - 0.5, 0.0, 3.0))));
}

/// Straight down through the whole stand.
float standDepth(LandBlock land, float cover, float blend) {
    return -log(1.0 - min(cover, 0.98)) * byBlend(land.leafOpacity, blend);
}

/// The optical depth along a direction, over the vertical one, for ellipsoidal crowns on a slope.
float standPath(LandBlock land, vec3 direction, vec3 groundNormal, float blend) {
    float outline = sqrt(mix(square(byBlend(land.crownAspect, blend)), 1.0, square(direction.z)));
    return outline * groundNormal.z / max(dot(groundNormal, direction), 0.03);
}

/// 0 for a stand of round crowns, and 1 for one of spires.
float slenderness(LandBlock land) {
    return smoothstep(2.1, 3.15, dot(land.crownAspect, vec4(0.25)));
}

/// One of the gains that are fitted from above; 1 at a slant.
float fromAbove(LightBlock light, LandBlock land, vec4 fit, vec3 toViewer) {
    vec2 byShape = fit.xy + fit.zw * square(1.0 - saturate(light.toSun.z));
    float spires = smoothstep(1.2, 3.2, dot(land.crownAspect, vec4(0.25)));
    return mix(1.0, max(mix(byShape.x, byShape.y, spires), 0.0), smoothstep(0.7, 1.0, toViewer.z));
}

/// The share of the stand's crown area that lies above a height.
float shareAbove(float relativeHeight) {
    return 1.0 - smoothstep(0.08, 1.02, relativeHeight);
}

/// The part of the sun's path that the line of sight has not already shown to be clear: the hot spot
/// (Kuusk 1991).
float unseenShare(LightBlock light, vec3 toViewer, float sharpness) {
    return 1.0 - meanTransmittance(sharpness * distance(toViewer, light.toSun));
}

/// Light that other leaves pass on is spread more widely about the hot spot than the beam is.
float glowPath(LightBlock light, vec3 toViewer, float sunPath) {
    return sunPath * unseenShare(light, toViewer, 5.0);
}

/// The beam's own, where no shadow map says. Spaced crowns shade each other less than a turbid layer would.
float beamPath(LightBlock light, vec3 toViewer, float sunPath) {
    float gain = kPathGain * (1.0 + kPathPerSunCosine * dot(toViewer, light.toSun));
    return gain * pow(max(sunPath, 0.0), kPathPower) * unseenShare(light, toViewer, kStandHotSpotSharpness);
}

/// On that path, for single trees. Spires stand clearer of each other than their outlines say.
float cardPathGain(LightBlock light, LandBlock land, vec3 toViewer) {
    float grazing = mix(kPathAtGrazing, 1.0, smoothstep(0.1, 0.35, toViewer.z));
    return grazing * fromAbove(light, land, kCardPathFromAbove, toViewer) *
           (1.0 + kPathFromAbove * square(square(toViewer.z))) / (1.0 + kPathPastSpires * slenderness(land));
}

/// Where trees thin out into the far canopy, the view reaches deeper into those that are left, until the
/// rising terrain hides all but their tops. This scales the stand's depth to make up for that.
float depthGainInFade(LightBlock light, LandBlock land, float shareSingly, vec3 toViewer) {
    float midway = 4.0 * shareSingly * (1.0 - shareSingly);
    return 1.0 - midway * fromAbove(light, land, kFadeLiftFromAbove, toViewer) *
                     mix(kFadeLiftOfRound, kFadeLiftOfSpires, slenderness(land));
}

float obstructionPerDepth(LandBlock land) {
    return kObstructionOfFlatCrowns + kObstructionPerAspect * dot(land.crownAspect, vec4(0.25));
}

/// Skylight falls off more slowly than a beam, as it finds the gaps.
float skyShare(LandBlock land, float depthAbove) {
    return 1.0 / square(1.0 + depthAbove * obstructionPerDepth(land));
}

/// The depth of an even stand that would leave as much sky as a sky tile's `share`.
float depthUnderSky(LandBlock land, float share) {
    return (pow(clamp(share, 0.02, 1.0), -0.5 * kSkyTilePower) - 1.0) / obstructionPerDepth(land);
}

/// From 0 among needles to 1 among broad leaves, which have the rounder crowns.
float leafinessOf(LandBlock land, float blend) {
    return 1.0 - smoothstep(1.2, 2.6, byBlend(land.crownAspect, blend));
}

/// Sunlight that leaves have scattered down into the stand, over the sunlight above it. Needles are darker
/// than broad leaves, and let little through.
vec3 scatteredInStand(LightBlock light, LandBlock land, float depthAbove, float leafiness) {
    vec3 broad = mix(vec3(0.12, 0.125, 0.06), vec3(0.19, 0.12, 0.04), 0.6 * land.autumn);
    vec3 leaves = mix(kScatterOfNeedles * vec3(0.1, 0.125, 0.08), broad, leafiness);
    return leaves * (0.25 + saturate(light.toSun.z)) * kScatterInStand * depthAbove /
           pow(1.0 + 0.6 * depthAbove, kScatterFalloff);
}

/// Old stands are darker than young ones.
float ageShade(float vigour) {
    return clamp(1.45 - 0.47 * vigour, 0.8, 1.15);
}

#endif
