#version 450
#extension GL_GOOGLE_include_directive : require
// Gives each plant of a page its mesh level, if it is large enough for one and some viewer needs it.

#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/culling.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/mesh_entries.glsl"
#include "shaders/lib/pages.glsl"
#include "shaders/mesh_choice.h"
#include "shaders/records.h"

layout(local_size_x = kPagePlants) in;
ARGUMENTS(MeshChoiceBlock, choice);
layout(binding = kSpanUnit) uniform usamplerBuffer candidates;
layout(std430, binding = kListBuffer) writeonly buffer Entries {
    uvec2 entries[];
};
layout(std430, binding = kTallyBuffer) buffer Tally {
    uint entryCount;
    uint entriesByBatch[];
};

float sizeInPixels(PackedPlant plant, Capsule capsule) {
    vec2 size = unpackHalf2x16(plant.heightAndCrown);
    vec3 trunk = capsule.top - capsule.foot;
    vec3 nearest = capsule.foot + trunk * saturate(-dot(capsule.foot, trunk) / max(dot(trunk, trunk), 1e-9));
    return sizeForLevelMetres(plant, size) * sightOf(camera, nearest).pixelsPerMetre;
}

uint levelFor(float pixels) {
    return uint(dot(vec4(lessThan(vec4(pixels), choice.finerLevelPixels)), vec4(1.0)));
}

void append(uvec2 entry) {
    atomicAdd(entriesByBatch[entry.x], 1u);
    uint place = atomicAdd(entryCount, 1u);
    if (place < choice.mostEntries) entries[place] = entry;
}

void main() {
    uvec4 words = texelFetch(candidates, int(gl_WorkGroupID.x));
    MeshCandidates own = MeshCandidates(words.x, words.y, words.z, words.w);
    uint index = gl_LocalInvocationIndex;
    if (index >= own.count) return;
    PlantPage page = pageAt(own.page);
    PackedPlant plant = plantOfPage(page, index);
    Capsule capsule = capsuleOf(camera, land, plant, page);

    vec2 size = unpackHalf2x16(plant.heightAndCrown);
    SpeciesRecord kind = speciesAt(speciesOfKind(plant.kind));
    float pixels = sizeInPixels(plant, capsule);
    uint level = levelFor(pixels);
    uint sizeClass = sizeClassOf(pixels);
    bool seen = index < own.seen && !isOutside(capsule, choice.cameraFromWorld);
    bool eyeIsHigher =
        isOrthographic(camera) || dot(capsule.top - capsule.foot, capsule.top + capsule.foot) < 0.0;
    bool casts = own.mayCast != 0u && castsAsMesh(plant, size, pixels, choice.casterPixels, eyeIsHigher) &&
                 !isOutside(capsule, choice.sunFromWorld);
    if (!isMesh(pixels, choice.lastLevelPixels, size, kind.flags)) return;
    if (sizeClass >= choice.sizeClasses || !(seen || casts)) return;

    uint model = modelNumberOf(plant, kind);
    uint instance = own.page * uint(kPagePlants) + index;
    // The two finest levels are too costly to draw again. A coarser one has sprays so large that those of the
    // next would shade it in the wrong places.
    uint casterLevel = layerOfKind(plant.kind) == kPlacedLayer || level >= 2u ? level : level + 1u;
    if (seen) append(meshEntry(meshBatch(false, level, model, choice.models), sizeClass, instance));
    if (casts) append(meshEntry(meshBatch(true, casterLevel, model, choice.models), sizeClass, instance));
}
