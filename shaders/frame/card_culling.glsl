// Which plants the viewer of a raster pass needs as cards or splats.
#ifndef VERDURE_CARD_CULLING_GLSL
#define VERDURE_CARD_CULLING_GLSL

#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/card.glsl"
#include "shaders/lib/culling.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/records.h"

layout(binding = kDepthGridUnit) uniform samplerBuffer depthGrid;
layout(binding = kSpanUnit) uniform usamplerBuffer spans;  ///< First instance, and count.

/// Past this, looking at every cell costs more than it saves.
const int kMostCells = 96;

/// See CardCullArguments for `splats` and `splatFlag`.
bool isKept(PlantInstance plant, ModelRecord model, Pose pose, bool splats, uint splatFlag) {
    if ((flagsOf(plant.modelAndFlags) & (raster.hiddenFlags | splatFlag)) != (splats ? splatFlag : 0u))
        return false;
    vec4 plan = viewAt(modelOf(plant.modelAndFlags), kViews - 1).metres;
    float radius =
        length(max(abs(plan.xy), abs(plan.xy + plan.zw))) * max(length(pose.turn), pose.heightScale);
    vec3 top = pose.foot + offsetFromFoot(pose, vec3(0.0, 0.0, model.heightMetres));
    return !isCulled(raster, depthGrid, Capsule(pose.foot, top, radius), kMostCells);
}

#endif
