#version 450
#extension GL_GOOGLE_include_directive : require
// A plant as a card that faces the viewer or, when tiny, as a splat: one opaque triangle of the same area.
// variants: SHADOW SPLAT

#include "shaders/blocks.h"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/card.glsl"
#include "shaders/lib/dither.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

layout(binding = kCardListUnit) uniform usamplerBuffer list;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint owner;
layout(location = 2) flat out vec4 lookup;  ///< Layer, mip, and the dither's phase and spread.

/// The corner is in shares of the view's rectangle.
vec2 cornerOf(BakedView view, int corner, float mip) {
#ifdef SPLAT
    return view.splat.xy + view.splat.zw * (corner == 2 ? vec2(0.0, 1.0) : vec2(2 * corner - 1, 0.0));
#else
    // Coverage spreads by half a texel of the mip level.
    vec4 insets = max(view.insets - 0.5 * exp2(mip) / (view.atlas.z * float(kAtlasTexels)), 0.0);
    vec2 row = corner < 2 ? insets.xy : insets.zw;
    return vec2((corner & 1) == 0 ? row.x : 1.0 - row.y, corner >> 1);
#endif
}

void main() {
    uint instance = texelFetch(list, gl_VertexID >> 2).x;
    PlantInstance plant = instanceAt(instance);
    ModelRecord model = modelAt(modelOf(plant.modelAndFlags));
    Pose pose = poseOf(plant);
    vec3 toViewer =
        directionInModel(pose, raster.toViewer != vec3(0.0) ? raster.toViewer : -centreOf(model, pose));
    ViewChoice choice = chooseView(toViewer, chanceOf(plant.modelAndFlags));
    BakedView view = viewAt(modelOf(plant.modelAndFlags), choice.index);

    float texels = texelsPerSample(raster, model, pose);
    float mip = clamp(round(log2(texels)), 0.0, float(kAtlasMips - 1));
    vec2 corner = cornerOf(view, gl_VertexID & 3, mip);
    vec3 position = pose.foot + offsetFromFoot(pose, pointOnCard(model, choice, toViewer,
                                                                 view.metres.xy + corner * view.metres.zw));
    gl_ClipDistance[0] = position.z - raster.floorMetres;
    gl_Position = raster.clipFromWorld * vec4(position, 1.0);

    float spin = choice.row == kViewRows - 1 ? 0.0 : choice.spinRadians;
#ifdef SPLAT
    // At a slant, round crowns hide all but each other's tops, where triangles let the view reach lower.
    float roundness = smoothstep(0.15, 0.35, 2.0 * model.radiusMetres / model.heightMetres);
    corner.y = mix(corner.y, 1.0, kSplatRiseAtGrazing * roundness * (1.0 - smoothstep(0.1, 0.3, toViewer.z)));
#endif
    uv = view.atlas.xy + saturate(corner) * view.atlas.zw;
    uint material = (flagsOf(plant.modelAndFlags) & kSeenFromAfar) != 0u ? kFarCard : kCard;
    owner = packOwner(
        material, uint(fract((atan(pose.turn.y, pose.turn.x) + spin) / (2.0 * kPi)) * (kTurnSteps - 0.01)),
        instance);
    lookup = vec4(model.layer, mip, ditherPhase(raster, fract(37.7 * chanceOf(plant.modelAndFlags))),
                  clamp(0.2 + 2.0 * texels, 0.45, 1.0));
}
