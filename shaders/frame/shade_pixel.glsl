// The main function of a material's shading. The including file defines kMaterial and the two functions.
#ifndef VERDURE_SHADE_PIXEL_GLSL
#define VERDURE_SHADE_PIXEL_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/pixel_lists.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/lit_pixel.glsl"
#include "shaders/lib/prominence.glsl"

layout(local_size_x = kShadeGroupPixels) in;
layout(binding = kDetailImage, rgba32ui) writeonly uniform uimage2D litPixels;

struct Sample {
    ivec2 at;
    uvec2 identity;
    Sight sight;
    vec2 chance;  ///< Evenly spread over neighbouring samples and over rounds.
};

struct Shading {
    vec3 radiance;  ///< As it leaves the surface.
    float plantShare;
    float opacity;
};

/// Whether one sample can stand for all those of a pixel that show this material.
bool isSmooth(float firstMetres, float lastMetres);
Shading shade(Sample point);

float depthAt(ivec2 at) {
    return texelFetch(depths, at, 0).x;
}

float metresTo(ivec2 at) {
    return metresFromDepth(camera, depthAt(at));
}

Sight sightOfSample(ivec2 at) {
    return sightThrough(camera, (vec2(at) + 0.5) / float(camera.samplesAcross), metresTo(at));
}

/// The mean over so many pairs of neighbours. A point that stands for a whole pixel needs several.
float prominenceAt(Sample point, int pairs) {
    ivec2 last = camera.sizePixels * camera.samplesAcross - 1;
    float sum = 0.0;
    for (int pair = 0; pair < pairs; ++pair) {
        vec2 chance = fract(point.chance + float(pair) * vec2(0.333333, 0.618034));
        vec2 pixels = toNeighbourPixels(point.sight.pixelsPerMetre, chance);
        ivec2 away = ivec2(round(pixels * float(camera.samplesAcross)));
        vec2 neighbours = vec2(depthAt(clamp(point.at + away, ivec2(0), last)),
                               depthAt(clamp(point.at - away, ivec2(0), last)));
        sum +=
            prominenceOf(camera, depthAt(point.at), neighbours, length(pixels) / point.sight.pixelsPerMetre);
    }
    return sum / float(pairs);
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
        Sight sight = sightOfSample(at);
        Sample point = Sample(at, texelFetch(identities, at, 0).xy, sight,
                              chanceAt(at, once ? camera.samplesAcross : 1));
        Shading shading = shade(point);
        sum += weight * shading.opacity *
               vec4(light.coverOnly != 0u ? vec3(shading.plantShare) : shading.radiance, 1.0);
        metres += weight * shading.opacity * sight.distanceMetres;
    }
    imageStore(litPixels, firstSampleOf(entry), packLit(LitPixel(sum, metres / max(sum.a, 1e-6))));
}

#endif
