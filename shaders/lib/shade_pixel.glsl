// The main function of a material's shading. The including file defines kMaterial and the two functions.
#ifndef VERDURE_SHADE_PIXEL_GLSL
#define VERDURE_SHADE_PIXEL_GLSL

#include "shaders/lib/aloft.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/fog.glsl"
#include "shaders/lib/pixel_lists.glsl"

layout(local_size_x = kShadeGroupPixels) in;
layout(binding = kDepthUnit) uniform sampler2D depths;
layout(binding = kRadianceImage, rgba32f) uniform image2D sums;

struct Sample {
    ivec2 at;
    uvec2 identity;
    Sight sight;
    vec2 chance;  ///< Evenly spread over neighbouring samples and over passes.
};

struct Shading {
    vec3 radiance;  ///< As it leaves the surface.
    float plantShare;
    float opacity;
};

/// Whether one sample can stand for all those of a pixel that show this material.
bool isSmooth(float firstMetres, float lastMetres);
Shading shade(Sample point);

/// Interleaved gradient noise (Jimenez 2014) and the R2 sequence, anchored to the whole picture.
vec2 chanceAt(ivec2 at, int stride) {
    vec2 place = vec2((at + camera.originPixels * camera.samplesAcross) / stride & 1023);
    vec2 pattern = vec2(52.9829189 * fract(dot(place, vec2(0.06711056, 0.00583715))),
                        dot(place, vec2(0.7548777, 0.5698403)));
    return fract(pattern + float(camera.pass) * vec2(0.618034, 0.414214));
}

float metresTo(ivec2 at) {
    return metresFromDepth(texelFetch(depths, at, 0).x);
}

/// `sum` is of the pixel's samples of this material, and `metres` their mean distance.
vec3 throughAir(vec4 sum, ivec2 pixel, float metres) {
    const float kFogHorizonMetres = 6e4;
    Sight unit = sightThrough(vec2(pixel) + 0.5, 1.0);
#ifdef GLOBE
    light = frameLight;
#endif
    if (kMaterial != kSky) {
#ifdef ALOFT
        Air air = airAloft(sightThrough(vec2(pixel) + 0.5, metres / unit.distanceMetres), false);
#else
        Air air = airAlong(-unit.toViewer, min(metres, globe.mostAirMetres));
#endif
        sum.rgb = sum.rgb * air.transmittance + sum.a * air.inscatter;
    }
#ifdef FOG
    metres = kMaterial == kSky ? kFogHorizonMetres : metres;
    sum.rgb =
        throughFog(sum, sightThrough(vec2(pixel) + 0.5, metres / unit.distanceMetres), kMaterial == kSky);
#endif
    return sum.rgb;
}

void main() {
    if (gl_GlobalInvocationID.x >= dispatches[kMaterial].w) return;
    uint entry = pixelLists[firstInList(kMaterial) + gl_GlobalInvocationID.x];
    ivec2 pixel = pixelOfEntry(entry);
    int pending = int(entry & 15u);
    bool once =
        isSmooth(metresTo(sampleOf(pixel, findLSB(pending))), metresTo(sampleOf(pixel, findMSB(pending))));
    float weight = float(once ? bitCount(pending) : 1) / float(camera.samplesAcross * camera.samplesAcross);

    vec4 sum = vec4(0.0);
    float metres = 0.0;
    for (; pending != 0; pending = once ? 0 : pending & (pending - 1)) {
        ivec2 at = sampleOf(pixel, findLSB(pending));
        Sight sight = sightThrough((vec2(at) + 0.5) / float(camera.samplesAcross), metresTo(at));
        Shading shading = shade(Sample(at, texelFetch(identities, at, 0).xy, sight,
                                       chanceAt(at, once ? camera.samplesAcross : 1)));
        sum += weight * shading.opacity *
               vec4(light.coverOnly != 0u ? vec3(shading.plantShare) : shading.radiance, 1.0);
        metres += weight * shading.opacity * sight.distanceMetres;
    }
    sum.rgb = light.coverOnly != 0u ? sum.rgb : throughAir(sum, pixel, metres / max(sum.a, 1e-6));
    imageStore(sums, pixel, imageLoad(sums, pixel) + sum);
}

#endif
