// The main function of a material's shading. The including file defines kMaterial and the two functions.
#ifndef VERDURE_SHADE_PIXEL_GLSL
#define VERDURE_SHADE_PIXEL_GLSL

#include "shaders/lib/air.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/screen_tiles.glsl"

layout(local_size_x = kScreenTilePixels, local_size_y = kScreenTilePixels) in;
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
bool isSmooth(float nearestMetres, float farthestMetres);
Shading shade(Sample point);

ivec2 sampleOf(ivec2 pixel, int index) {
    return pixel * camera.samplesAcross + ivec2(index & 1, index >> 1);
}

/// Interleaved gradient noise (Jimenez 2014) and the R2 sequence, anchored to the whole picture.
vec2 chanceAt(ivec2 at, int stride) {
    vec2 place = vec2((at + camera.originPixels * camera.samplesAcross) / stride & 1023);
    vec2 pattern = vec2(52.9829189 * fract(dot(place, vec2(0.06711056, 0.00583715))), dot(place, vec2(0.7548777, 0.5698403)));
    return fract(pattern + float(camera.pass) * vec2(0.618034, 0.414214));
}

void main() {
    uint tile = tileLists[firstInList(kMaterial) + gl_WorkGroupID.x];
    ivec2 pixel = ivec2(tile & 65535u, tile >> 16) * kScreenTilePixels + ivec2(gl_LocalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.sizePixels))) return;

    int samples = camera.samplesAcross * camera.samplesAcross;
    int pending = 0;
    vec2 range = vec2(1e30, 0.0);
    for (int index = 0; index < samples; ++index) {
        ivec2 at = sampleOf(pixel, index);
        bool mine = materialOf(texelFetch(identities, at, 0).xy) == kMaterial;
        float metres = metresFromDepth(texelFetch(depths, at, 0).x);
        pending |= mine ? 1 << index : 0;
        range = mine ? vec2(min(range.x, metres), max(range.y, metres)) : range;
    }
    bool once = isSmooth(range.x, range.y);
    float weight = float(once ? bitCount(pending) : 1) / float(samples);

    vec4 sum = vec4(0.0);
    float metres = 0.0;
    for (; pending != 0; pending = once ? 0 : pending & (pending - 1)) {
        ivec2 at = sampleOf(pixel, findLSB(pending));
        Sight sight = sightThrough((vec2(at) + 0.5) / float(camera.samplesAcross), metresFromDepth(texelFetch(depths, at, 0).x));
        Shading shading = shade(Sample(at, texelFetch(identities, at, 0).xy, sight, chanceAt(at, once ? camera.samplesAcross : 1)));
        sum += weight * shading.opacity * vec4(light.coverOnly != 0u ? vec3(shading.plantShare) : shading.radiance, 1.0);
        metres += weight * shading.opacity * sight.distanceMetres;
    }
    if (kMaterial != kSky && light.coverOnly == 0u) {
        Air air = airAlong(-sightThrough(vec2(pixel) + 0.5, 1.0).toViewer, metres / max(sum.a, 1e-6));
        sum.rgb = sum.rgb * air.transmittance + sum.a * air.inscatter;
    }
    imageStore(sums, pixel, imageLoad(sums, pixel) + sum);
}

#endif
