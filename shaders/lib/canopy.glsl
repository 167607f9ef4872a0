// The forest where its trees are too small to draw, after Bruneton and Neyret 2012.
#ifndef VERDURE_CANOPY_GLSL
#define VERDURE_CANOPY_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/crown_snow.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/models.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/lib/terrain_quads.glsl"

/// Of what shows of fully laden crowns. It is set by eye, against tables that were made with the snow.
const float kSnowyShareOfCanopy = 0.2;

/// The mean share of the stand's crown area that lies above the points where rays first meet it.
float meanShareAbove(float opticalDepth) {
    return 1.0 / (1.0 + sqrt(1.0 + opticalDepth * (0.62 + opticalDepth)));
}

/// A table holds the mean of whole crowns, and in alpha how much brighter their tops are.
vec3 seenThrough(vec4 entry, float opticalDepth) {
    float topness = (0.5 - meanShareAbove(opticalDepth)) / (0.5 - meanShareAbove(kCanopyTopDepth));
    return entry.rgb * max(mix(1.0, entry.a, topness), 0.0);
}

/// The mean radiance of the crowns that the camera sees. Depths are of the whole stand, and `sky` is
/// the skylight here over the skylight that the tables were made with. `snowLoad` is how much more snow
/// the crowns hold here than in the tables.
vec3 canopyRadiance(LightBlock light, LandBlock land, sampler3D tables, Site site, vec3 toViewer, float depth,
                    float viewDepth, float sunDepth, vec3 sun, vec3 sky, float snowLoad) {
    vec2 cell =
        vec2(bearingFromSun(light, toViewer) * float(kCanopyBearings - 1), rowOfElevation(toViewer.z));
    vec3 at = vec3((cell + 0.5) / vec2(2 * kCanopyBearings, kViewRows), site.blend);
    float gain = kCanopySunGain + kCanopyGainPerSunCosine * dot(toViewer, light.toSun) +
                 kCanopyGainPerSunHeight * light.toSun.z;
    float pathGain = kCanopyPathGain * fromAbove(light, land, kCanopyPathFromAbove, toViewer);
    float sunlit = gain * meanTransmittance(viewDepth + pathGain * sunDepth) / meanTransmittance(viewDepth);
    float depthAbove = depth * meanShareAbove(viewDepth);
    vec3 snow = snowLoad * kSnowyShareOfCanopy * kCrownSnowAlbedo;
    vec3 inSun =
        seenThrough(textureLod(tables, at, 0.0), viewDepth + sunDepth) + snow * (0.25 + 0.6 * light.toSun.z);
    vec3 inSky = seenThrough(textureLod(tables, at + vec3(0.5, 0.0, 0.0), 0.0), viewDepth);
    return ageShade(site.vigour) * fromAbove(light, land, kCanopyFromAbove, toViewer) *
           (sun * sunlit * inSun + skyShare(land, depthAbove) * (sky * inSky + snow * skylightOf(light)));
}

#endif
