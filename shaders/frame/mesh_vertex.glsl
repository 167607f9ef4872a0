// Places a mesh's vertex in the world, wind included.
#ifndef VERDURE_MESH_VERTEX_GLSL
#define VERDURE_MESH_VERTEX_GLSL

#include "shaders/frame/mesh_part.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/mesh_surface.glsl"
#include "shaders/lib/wind.glsl"
#include "shaders/records.h"

layout(binding = kMeshListUnit) uniform usamplerBuffer meshList;
layout(location = kFirstInListLocation) uniform uint firstInList;

// See MeshVertex in render/bake/mesh_packing.hpp.
layout(location = 0) in vec3 inAnchor;
layout(location = 1) in vec3 inOffset;
layout(location = 2) in vec2 inUv;
layout(location = 3) in vec4 inNormal;
layout(location = 4) in vec4 inCrownNormal;
layout(location = 5) in vec4 inTangent;
layout(location = 6) in vec4 inColour;
layout(location = 7) in vec4 inOpenness;
layout(location = 8) in vec4 inSway;

struct PlacedVertex {
    vec3 anchor;
    vec3 offset;
    MeshSurface surface;
    uint instance;
    float chance;
};

MeshSurface surfaceOf(vec2 turn, mat3 tilt) {
    vec4 openness = decodeOpenness(inOpenness);
    openness.xy = turned(openness.xy, turn);
    float toSun =
        opennessTowards(openness, light.toSun) + kOpennessPerEnlargement * (1.0 - 1.0 / max(part.x, 1.0));
    return MeshSurface(vec4(tilt * turned(inNormal.xyz, turn), toSun),
                       vec4(tilt * turned(inTangent.xyz, turn), inTangent.w),
                       vec4(turned(inCrownNormal.xyz, turn), opennessToSky(openness)), inColour.rgb, inUv);
}

PlacedVertex placeVertex() {
    uint instance = texelFetch(meshList, int(firstInList) + gl_InstanceID).x;
    PlantInstance plant = instanceAt(instance);
    vec2 turn = unpackHalf2x16(plant.turn);
    vec2 bend = unpackHalf2x16(plant.bend);
    float chance = chanceOf(plant.modelAndFlags);
    float plantMetres = modelAt(modelOf(plant.modelAndFlags)).heightMetres * plant.heightScale;

    // A stem takes its girth from the trunk's diameter; all else stretches with the crown.
    vec3 anchor = vec3(turned(inAnchor.xy, turn), inAnchor.z * plant.heightScale);
    vec3 offset = part.x * (part.z > 0.0 ? turned(inOffset, normalize(turn)) *
                                               unpackHalf2x16(plant.stemScaleAndDepthRange).x
                                         : vec3(turned(inOffset.xy, turn), inOffset.z * plant.heightScale));
    vec2 tip = part.w * leafFlutter(wind, inSway.z + chance, bend);
    offset += vec3(-tip * offset.z, dot(tip, offset.xy));

    float height = max(anchor.z + (1.0 - part.z) * offset.z, 0.0);
    vec2 lean = unpackHalf2x16(plant.lean);
    bool lies = (flagsOf(plant.modelAndFlags) & kLies) != 0u;
    mat3 tilt = swingTo(normalize(vec3(lies ? -lean : vec2(0.0), 1.0)));
    anchor = tilt * anchor + vec3(lies ? vec2(0.0) : height * (lean + bend * height / plantMetres), 0.0);
    anchor += branchSway(wind, inSway.x * plantMetres, inSway.y + chance, bend);
    return PlacedVertex(plant.foot + anchor, tilt * offset, surfaceOf(normalize(turn), tilt), instance,
                        fract(7.0 * inSway.z + chance));
}

#endif
