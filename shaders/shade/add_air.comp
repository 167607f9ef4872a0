#version 450
#extension GL_GOOGLE_include_directive : require
// Takes the lit pixels of one material through haze, fog, shafts of light and clouds, and adds them to the
// picture's sums. variants: FOG ALOFT FOG+ALOFT FOG+LLVMPIPE CLOUDS CLOUDS+FOG SHAFTS SHAFTS+FOG
#include "shaders/arguments.h"
#include "shaders/blocks.h"
#include "shaders/frame/air_textures.glsl"
#include "shaders/frame/pixel_lists.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/air.glsl"
#include "shaders/lib/aloft.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/cloud_march.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/fog.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/lit_pixel.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/lib/shafts.glsl"

layout(local_size_x = kShadeGroupPixels) in;
layout(binding = kRadianceImage, rgba32f) uniform image2D sums;
ARGUMENTS(NumberArgument, material);

const float kFogHorizonMetres = 6e4;
const float kPlanetaryPixelsPerMetre = 0.01;

bool showsTerrain() {
    return material.number == kGround || material.number == kWater;
}

float altitudeAt(ivec2 firstSample) {
    if (!showsTerrain()) return kUnknownAltitude;
    uvec2 identity = texelFetch(identities, firstSample, 0).xy;
    return heightAndDepthAt(unpackUnorm2x16(identity.y), quadAt(ownerOf(identity)).tileLayer).x;
}

/// The air between the eye and a point. Near the ground only `tabledMetres` of it count, along `direction`.
Air airBefore(Sight sight, vec3 direction, float tabledMetres, ivec2 firstSample) {
#ifdef ALOFT
    return airAloft(camera, bySunHeight, light.toSun, globe.floorMetres, globe.hazePerMetre, sight,
                    altitudeAt(firstSample), material.number == kSky);
#else
    return airAlong(light, inscatterTable, transmittanceTable, direction,
                    min(tabledMetres - globe.airlessMetres, globe.mostAirMetres));
#endif
}

float depthOfVolumes(FogPath path) {
    float depth = 0.0;
    for (int index = 0; index < fog.layers.volumeCount; ++index)
        depth += volumeDepth(path, fog.volumes[index]);
    return depth;
}

/// What the trees' shadows add to the light of the nearby haze and fog, or take from it.
vec3 shaftsAlong(Sight sight, vec2 chance) {
    const float kHazeLightFromSun = 0.7;
    vec3 direction = -sight.toViewer;
    float metres = min(sight.distanceMetres, kShaftMetres);
    float depth = 0.0;
    vec3 ofFog = vec3(0.0);
#ifdef FOG
    FogPath path = FogPath(vec3(0.0, 0.0, camera.altitudeMetres), direction, metres);
    depth = fog.layers.perMetre * metres + valleyDepth(fog.layers, path, fog.layers.topMetres) +
            depthOfVolumes(path);
    ofFog =
        (1.0 - exp(-depth)) * forwardScattering(dot(direction, light.toSun)) * fog.layers.colour * light.sun;
#endif
    vec3 ofHaze = airAlong(light, inscatterTable, transmittanceTable, direction, metres).inscatter /
                  shareOfAirLit(light, metres);
    return (kHazeLightFromSun * ofHaze + (1.0 - clouds.cover) * ofFog) *
           extraSunlitAir(camera, light, shadows, cascadeMaps, direction, metres, depth, chance);
}

vec3 throughFog(vec4 behind, Sight sight, ivec2 firstSample) {
    FogPath path = fogPathOf(sight, camera.altitudeMetres, land.curvature);
    // Over a whole planet, neither the path's parabola nor the mesh's skirts end at the ground's true
    // altitude.
    if (showsTerrain() && sight.pixelsPerMetre < kPlanetaryPixelsPerMetre)
        path.direction.z = (altitudeAt(firstSample) - path.origin.z) / path.metres;
    float mipDither = showsTerrain() ? mipDitherOf(chanceAt(firstSample, camera.samplesAcross).y) : 1.0;
    FogVeil veil = fogAlong(camera, light, fog.layers, grains, path, depthOfVolumes(path),
                            material.number == kSky, mipDither);
    Air air = airBefore(sight, path.direction, veil.distanceMetres, firstSample);
    return mix(behind.a * (veil.radiance * air.transmittance + air.inscatter), behind.rgb, veil.clear);
}

/// The air's tables know only the mean of the clouds' shadows. Nearby air that lies in one is darker, and air
/// in a gap is brighter, so a shaded wood is not veiled by sunlit haze.
float hazeLightAlong(Sight sight) {
    const float kNearbyMetres = 4000.0;
    const float kShareFromSky = 0.3;
    float lit = 0.0;
    for (int index = 0; index < 2; ++index) {
        float metres = (0.25 + 0.5 * float(index)) * min(sight.distanceMetres, kNearbyMetres);
        Sight inAir = sightOf(camera, -metres * sight.toViewer);
        lit += 0.5 * sunlightUnderClouds(clouds, grains, light.toSun, inAir,
                                         camera.altitudeMetres + inAir.position.z, 4.0);
    }
    float ratio = mix(kShareFromSky, 1.0, lit) / mix(kShareFromSky, 1.0, 1.0 - square(clouds.cover));
    bool underClouds = !isOrthographic(camera) && camera.altitudeMetres < clouds.baseMetres;
    return mix(1.0, ratio, float(underClouds) * kNearbyMetres / (kNearbyMetres + sight.distanceMetres));
}

/// From kilometres up, the air outshines a forest and turns it as blue as the sea. Satellite pictures are
/// corrected for that, and so is a planet's land where it is seen steeply. The numbers are chosen by eye.
Air corrected(Air air, Sight sight) {
    const float kShareLeft = 0.1;
    if (globe.hasClimate == 0u || material.number == kWater) return air;
    vec3 up = normalize(sight.position + vec3(0.0, 0.0, kEarthRadiusMetres + camera.altitudeMetres));
    float steepness = dot(up, sight.toViewer);
    float dropMetres = steepness * min(sight.distanceMetres, globe.mostAirMetres);
    float share = mix(1.0, kShareLeft, smoothstep(1e3, 5e3, dropMetres) * smoothstep(0.15, 0.6, steepness));
    return Air(share * air.inscatter, mix(vec3(1.0), air.transmittance, share));
}

/// The sky's own shading has all its haze and clouds already.
vec3 throughAir(LitPixel lit, ivec2 pixel, ivec2 firstSample) {
    bool isSky = material.number == kSky;
    float metres = isSky ? kFogHorizonMetres : lit.distanceMetres;
    Sight unit = sightThrough(camera, vec2(pixel) + 0.5, 1.0);
    Sight sight = sightThrough(camera, vec2(pixel) + 0.5, metres / unit.distanceMetres);
    Air air = corrected(airBefore(sight, -unit.toViewer, metres, firstSample), sight);
    vec3 hazed = isSky ? lit.sum.rgb
                       : lit.sum.rgb * air.transmittance + lit.sum.a * air.inscatter * hazeLightAlong(sight);
#ifdef FOG
    hazed = throughFog(vec4(hazed, lit.sum.a), sight, firstSample);
#endif
#ifdef SHAFTS
    vec3 shafts = lit.sum.a * shaftsAlong(sight, chanceAt(firstSample, camera.samplesAcross));
    // Shaded air keeps its colour, and the light of the sky.
    hazed =
        max(shafts, 0.0) + hazed * clamp(1.0 + luminance(shafts) / max(luminance(hazed), 1e-20), 0.5, 1.0);
#endif
#ifdef CLOUDS
    vec4 cloud = cloudsAlong(camera, light, clouds, inscatterTable, transmittanceTable, billows, grains,
                             -unit.toViewer, isSky ? 0.0 : metres, 1.0 / camera.pixelScale);
    hazed = lit.sum.a * cloud.rgb + (1.0 - cloud.a) * hazed;
#endif
    return hazed;
}

void main() {
    if (gl_GlobalInvocationID.x >= dispatches[material.number].w) return;
    uint entry = pixelLists[firstInList(material.number) + gl_GlobalInvocationID.x];
    ivec2 pixel = pixelOfEntry(entry);
    LitPixel lit = unpackLit(texelFetch(details, firstSampleOf(entry), 0));
    vec3 radiance = light.coverOnly != 0u ? lit.sum.rgb : throughAir(lit, pixel, firstSampleOf(entry));
    imageStore(sums, pixel, imageLoad(sums, pixel) + vec4(radiance, lit.sum.a));
}
