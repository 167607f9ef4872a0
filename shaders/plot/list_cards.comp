#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the cards, or the splats, that a viewer needs, by their size. Each group takes a span. The lists'
// order varies, but no sample depends on it.

#include "shaders/arguments.h"
#include "shaders/card_plot.h"
#include "shaders/frame/card_culling.glsl"
#include "shaders/frame/card_lists.glsl"
#include "shaders/frame/card_outline.glsl"
#include "shaders/frame/uniforms.glsl"

layout(local_size_x = kPagePlants) in;
ARGUMENTS(CardCullArguments, arguments);

/// The group adds to each list's length once, since a million threads would queue for it.
shared uint countsOfGroup[kPlotLists];
shared uint firstsOfGroup[kPlotLists];

int samplesToTry(uint instance) {
    PlantInstance plant = instanceAt(instance);
    bool splat = arguments.splats != 0u;
    if (!isKept(plant, modelAt(modelOf(plant.modelAndFlags)), poseOf(plant), splat, arguments.splatFlag))
        return 0;
    ivec2 size = outlineOf(cardOf(instance), splat).size;
    return size.x * size.y;
}

void main() {
    uint own = gl_LocalInvocationIndex;
    uvec2 span = texelFetch(spans, int(gl_WorkGroupID.x)).xy;
    int samples = own < span.y ? samplesToTry(span.x + own) : 0;
    uint list = uint(dot(vec3(greaterThan(ivec3(samples), kMostSamplesInList)), vec3(1.0)));

    if (own < kPlotLists) countsOfGroup[own] = 0u;
    barrier();
    uint inGroup = samples > 0 ? atomicAdd(countsOfGroup[list], 1u) : 0u;
    barrier();
    if (own < kPlotLists) firstsOfGroup[own] = atomicAdd(listLengths[own], countsOfGroup[own]);
    barrier();
    if (samples > 0)
        listEntries[placeInLists(list, firstsOfGroup[list] + inGroup)] =
            span.x + own | arguments.splats * kListedAsSplat;
}
