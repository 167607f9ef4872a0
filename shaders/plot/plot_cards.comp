#version 450
#extension GL_GOOGLE_include_directive : require
// Plots the listed cards into a buffer. OpenGL has no atomics of 64 bits, so a first run finds the nearest
// depth of each sample, and a second finds its owner. Both are this one program, so that their depths are
// equal to the last bit.

#include "shaders/card_plot.h"
#include "shaders/frame/card_lists.glsl"
#include "shaders/frame/card_outline.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/card.glsl"
#include "shaders/lib/dither.glsl"

layout(local_size_x = kPlotGroupThreads) in;
layout(binding = kAtlasCoverageUnit) uniform sampler2DArray atlasCoverage;
layout(std430, binding = kPictureBuffer) buffer Target {
    uint target[];  ///< Depths are not negative, so their bits have the same order.
};
ARGUMENTS(CardPlotArguments, arguments);

bool isWithin(Outline outline, vec3 point) {
    return point.x >= 0.0 && point.y >= 0.0 && point.y <= 1.0 && point.x <= 1.0 + outline.taper * point.y &&
           dot(outline.heightMetres, point) >= raster.floorMetres;
}

bool isOnFoliage(Card card, vec2 uv, ivec2 at) {
    float coverage = cardCoverage(atlasCoverage, uv, card.lookup.xy, card.isLarge);
    return isCovered(coverage, at, card.lookup.z, card.lookup.w);
}

void plot(Card card, Outline outline, bool splat, ivec2 offset) {
    vec3 scaled = scaledPointAt(outline, offset);
    vec3 point = scaled / scaled.z;
    float depth = dot(outline.clipZ, scaled);
    if (arguments.clampsDepth != 0u) depth = min(depth, 1.0);
    if (!(scaled.z > 0.0 && depth > 0.0 && depth <= 1.0 && isWithin(outline, point))) return;

    ivec2 at = arguments.borderSamples + outline.first + offset;
    int place = at.y * arguments.targetSize.x + at.x;
    uint bits = floatBitsToUint(depth);
    bool owners = arguments.plotsOwners != 0u;
    if (owners ? bits != target[place] : bits <= target[place]) return;
    // NVIDIA's compiler fails on a condition within the index of an atomic.
    int written = owners ? place + arguments.targetSize.x * arguments.targetSize.y : place;
    uint value = owners ? card.owner : bits;
    if (splat || isOnFoliage(card, outline.uv * point, at)) atomicMax(target[written], value);
}

/// Takes every `stride`th sample, row by row, with no division for each.
void plotShare(Card card, Outline outline, bool splat, int first, int stride) {
    int width = outline.size.x;
    if (width == 0) return;
    ivec2 advance = ivec2(stride % width, stride / width);
    for (ivec2 offset = ivec2(first % width, first / width); offset.y < outline.size.y;) {
        plot(card, outline, splat, offset);
        offset += offset.x + advance.x < width ? advance : advance + ivec2(-width, 1);
    }
}

void main() {
    uint list = gl_WorkGroupID.y;
    uint threads = kThreadsForCard[list];
    uint listed = listLengths[list];
    for (uint index = gl_GlobalInvocationID.x / threads; index < listed; index += kPlotThreads / threads) {
        uint entry = listEntries[placeInLists(list, index)];
        bool splat = entry >= kListedAsSplat;
        Card card = cardOf(entry & ~kListedAsSplat);
        plotShare(card, outlineOf(card, splat), splat, int(gl_GlobalInvocationID.x % threads), int(threads));
    }
}
