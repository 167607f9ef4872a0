#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the plants of one level that a viewer needs, and writes the draws for them. Each thread takes a span.
// Their order is kept, so no picture depends on which thread ran first.

#include "shaders/lib/card.glsl"
#include "shaders/lib/instances.glsl"

layout(local_size_x = kSpansPerDraw) in;
layout(binding = kSpanUnit) uniform usamplerBuffer spans;  ///< First instance, and count.
layout(binding = kDepthGridUnit) uniform samplerBuffer depthGrid;
layout(std430, binding = kCardListBuffer) writeonly buffer List {
    uint list[];
};
layout(std430, binding = kCommandBuffer) writeonly buffer Commands {
    DrawCommand commands[];
};
layout(location = kCardLevelLocation) uniform uint level;

/// Past this, looking at every cell costs more than it saves.
const int kMostCells = 96;
/// A card that is magnified more than this is large.
const float kLeastTexelsPerSample = 0.7;

const uint kRow = 8u;
shared uint keptBySpan[kSpansPerDraw];
shared uint keptByRow[kSpansPerDraw / kRow];

bool isHiddenInGrid(vec2 low, vec2 high, float nearestDepth) {
    ivec2 size = ivec2(ceil(raster.gridScale));
    ivec2 first = clamp(ivec2((0.5 + 0.5 * low) * raster.gridScale), ivec2(0), size - 1);
    ivec2 last = clamp(ivec2((0.5 + 0.5 * high) * raster.gridScale), ivec2(0), size - 1);
    bool hidden = (last.x - first.x + 1) * (last.y - first.y + 1) <= kMostCells;
    for (ivec2 cell = last; hidden && cell.y >= first.y;) {
        hidden =
            texelFetch(depthGrid, raster.firstCell + cell.y * raster.cellsPerRow + cell.x).x > nearestDepth;
        cell = cell.x > first.x ? ivec2(cell.x - 1, cell.y) : ivec2(last.x, cell.y - 1);
    }
    return hidden;
}

/// Whether a capsule is out of the picture, or behind all that matters in it.
bool isCulled(vec3 foot, vec3 top, float radiusMetres) {
    mat4 rows = transpose(raster.clipFromWorld);
    vec4 reach = radiusMetres *
                 vec4(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz), length(rows[3].xyz));
    vec4 a = vec4(foot, 1.0) * rows, b = vec4(top, 1.0) * rows;
    vec4 low = min(a, b) - reach, high = max(a, b) + reach;
    if (low.w < kNearMetres) return high.w < 0.0;
    vec2 least = min(low.xy / low.w, low.xy / high.w), most = max(high.xy / low.w, high.xy / high.w);
    return any(greaterThan(max(least, -most), vec2(1.0))) ||
           isHiddenInGrid(max(least, -1.0), min(most, 1.0), min(high.z / low.w, 2.0));
}

bool isKept(uint instance) {
    PlantInstance plant = instanceAt(instance);
    ModelRecord model = modelAt(modelOf(plant.modelAndFlags));
    Pose pose = poseOf(plant);
    bool large = texelsPerSample(model, pose) < kLeastTexelsPerSample;
    if ((flagsOf(plant.modelAndFlags) & raster.hiddenFlags) != 0u ||
        (level != kSplat && large != (level == kLargeCard)))
        return false;
    vec4 plan = viewAt(modelOf(plant.modelAndFlags), kViews - 1).metres;
    float radius =
        length(max(abs(plan.xy), abs(plan.xy + plan.zw))) * max(length(pose.turn), pose.heightScale);
    return !isCulled(pose.foot, pose.foot + offsetFromFoot(pose, vec3(0.0, 0.0, model.heightMetres)),
                     radius + raster.slackMetres);
}

/// How many plants the earlier threads of the group have kept.
uint keptBefore(uint kept) {
    uint own = gl_LocalInvocationIndex;
    keptBySpan[own] = kept;
    barrier();
    uint before = 0u;
    for (uint other = own - own % kRow; other < own; ++other) before += keptBySpan[other];
    if (own % kRow == kRow - 1u) keptByRow[own / kRow] = before + kept;
    barrier();
    for (uint row = 0u; row < own / kRow; ++row) before += keptByRow[row];
    return before;
}

void main() {
    uvec2 span = texelFetch(spans, int(gl_GlobalInvocationID.x)).xy;
    uvec2 kept = uvec2(0u);
    for (uint index = 0u; index < span.y; ++index) {
        uint bit = uint(isKept(span.x + index)) << (index & 31u);
        kept |= index < 32u ? uvec2(bit, 0u) : uvec2(0u, bit);
    }

    uint first = gl_WorkGroupID.x * kPlantsPerDraw;
    uint next = first + keptBefore(uint(bitCount(kept.x) + bitCount(kept.y)));
    for (; kept != uvec2(0u); kept &= kept - (kept.x != 0u ? uvec2(1u, 0u) : uvec2(0u, 1u)))
        list[next++] = span.x + uint(kept.x != 0u ? findLSB(kept.x) : 32 + findLSB(kept.y));
    if (gl_LocalInvocationIndex == kSpansPerDraw - 1u) {
        // See outlineIndices in render/tasks/card_drawer.cpp.
        commands[gl_WorkGroupID.x] = DrawCommand((next - first) * (level == kSplat ? 3u : 6u), 1u,
                                                 level == kSplat ? 6u * kPlantsPerDraw : 0u, 4u * first, 0u);
    }
}
