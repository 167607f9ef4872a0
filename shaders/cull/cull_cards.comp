#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the cards, or the splats, that a viewer needs, and writes the draws for them: those of large cards,
// which magnify their view and so filter it, and then those of the rest. Each thread takes a span. Their
// order is kept, so no picture depends on which thread ran first.

#include "shaders/arguments.h"
#include "shaders/frame/card_culling.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/card.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/records.h"

layout(local_size_x = kSpansPerDraw) in;
layout(std430, binding = kListBuffer) writeonly buffer List {
    uint list[];
};
layout(std430, binding = kCommandBuffer) writeonly buffer Commands {
    DrawCommand commands[];
};
ARGUMENTS(CardCullArguments, arguments);

// llvmpipe would read the block once for each lane, in each turn of a loop.
bool splats = arguments.splats != 0u;
uint splatFlag = arguments.splatFlag;

const uint kRow = 8u;
shared uvec2 keptBySpan[kSpansPerDraw];
shared uvec2 keptByRow[kSpansPerDraw / kRow];

/// Where a thread's large cards, and its other plants, start in the group's list. `total` counts each kind.
uvec2 placesOf(uvec2 kept, out uvec2 total) {
    uint own = gl_LocalInvocationIndex;
    keptBySpan[own] = kept;
    barrier();
    uvec2 before = uvec2(0u);
    for (uint other = own - own % kRow; other < own; ++other) before += keptBySpan[other];
    if (own % kRow == kRow - 1u) keptByRow[own / kRow] = before + kept;
    barrier();
    total = uvec2(0u);
    for (uint row = 0u; row < kSpansPerDraw / kRow; ++row) {
        before += row < own / kRow ? keptByRow[row] : uvec2(0u);
        total += keptByRow[row];
    }
    return before + uvec2(0u, total.x);
}

uint countOf(uvec2 bits) {
    return uint(bitCount(bits.x) + bitCount(bits.y));
}

void append(uint place, uint firstInstance, uvec2 bits) {
    for (; bits != uvec2(0u); bits &= bits - (bits.x != 0u ? uvec2(1u, 0u) : uvec2(0u, 1u)))
        list[place++] = firstInstance + uint(bits.x != 0u ? findLSB(bits.x) : 32 + findLSB(bits.y));
}

/// See outlineIndices in render/tasks/card_drawer.cpp.
DrawCommand drawOf(uint place, uint plants) {
    return DrawCommand(plants * (splats ? 3u : 6u), 1u, splats ? 6u * kPlantsPerDraw : 0u, 4u * place, 0u);
}

void main() {
    uvec2 span = texelFetch(spans, int(gl_GlobalInvocationID.x)).xy;
    uvec2 large = uvec2(0u), rest = uvec2(0u);  // A bit for each plant of the span.
    for (uint index = 0u; index < span.y; ++index) {
        PlantInstance plant = instanceAt(span.x + index);
        ModelRecord model = modelAt(modelOf(plant.modelAndFlags));
        Pose pose = poseOf(plant);
        uint bit = uint(isKept(plant, model, pose, splats, splatFlag)) << (index & 31u);
        uvec2 bits = index < 32u ? uvec2(bit, 0u) : uvec2(0u, bit);
        bool isLarge = !splats && texelsPerSample(raster, model, pose) < kLeastTexelsPerSample;
        large |= isLarge ? bits : uvec2(0u);
        rest |= isLarge ? uvec2(0u) : bits;
    }

    uint first = gl_WorkGroupID.x * kPlantsPerDraw;
    uvec2 total;
    uvec2 places = first + placesOf(uvec2(countOf(large), countOf(rest)), total);
    append(places.x, span.x, large);
    append(places.y, span.x, rest);
    if (gl_LocalInvocationIndex == 0u) {
        commands[gl_WorkGroupID.x] = drawOf(first, total.x);
        commands[gl_NumWorkGroups.x + gl_WorkGroupID.x] = drawOf(first + total.x, total.y);
    }
}
