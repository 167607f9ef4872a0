// Reads shaders/records.h's structs from buffer textures, 16 bytes at a time. llvmpipe reads a storage buffer
// one lane and one word at a time, which is several times slower.
#ifndef VERDURE_RECORDS_GLSL
#define VERDURE_RECORDS_GLSL

#include "shaders/records.h"

layout(binding = kQuadUnit) uniform usamplerBuffer quadRecords;
layout(binding = kPlantUnit) uniform usamplerBuffer plantRecords;
layout(binding = kPageUnit) uniform usamplerBuffer pageRecords;
layout(binding = kInstanceUnit) uniform usamplerBuffer instanceRecords;
layout(binding = kSpeciesUnit) uniform usamplerBuffer speciesRecords;
layout(binding = kModelUnit) uniform usamplerBuffer modelRecords;
layout(binding = kViewUnit) uniform usamplerBuffer viewRecords;
layout(binding = kPlannedClumpUnit) uniform usamplerBuffer plannedClumpRecords;
layout(binding = kGrassLayerUnit) uniform usamplerBuffer grassRecords;
layout(binding = kClumpUnit) uniform usamplerBuffer clumpRecords;

#define words(records, row) texelFetch(records, first + row)
#define floats(records, row) uintBitsToFloat(words(records, row))

TerrainQuad quadAt(uint index) {
    int first = 7 * int(index);
    vec4 a = floats(quadRecords, 0), b = floats(quadRecords, 1), c = floats(quadRecords, 2);
    vec4 d = floats(quadRecords, 3), f = floats(quadRecords, 5), g = floats(quadRecords, 6);
    uvec4 e = words(quadRecords, 4);
    return TerrainQuad(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, uintBitsToFloat(e.xyz), e.w, f.xyz,
                       f.w, g.xy, g.zw);
}

PackedPlant packedPlantAt(uint index) {
    int first = 2 * int(index);
    uvec4 a = words(plantRecords, 0), b = words(plantRecords, 1);
    return PackedPlant(a.x, uintBitsToFloat(a.y), a.z, a.w, b.x, b.y, b.z, b.w);
}

PlantPage pageAt(uint index) {
    int first = 4 * int(index);
    uvec4 a = words(pageRecords, 0), d = words(pageRecords, 3);
    vec4 b = floats(pageRecords, 1), c = floats(pageRecords, 2);
    return PlantPage(uintBitsToFloat(a.xyz), a.w, b.xyz, b.w, c.xyz, c.w, uintBitsToFloat(d.xyz), d.w);
}

PlantInstance instanceAt(uint index) {
    int first = 4 * int(index);
    vec4 a = floats(instanceRecords, 0);
    uvec4 b = words(instanceRecords, 1), c = words(instanceRecords, 2), d = words(instanceRecords, 3);
    return PlantInstance(a.xyz, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w);
}

SpeciesRecord speciesAt(uint index) {
    int first = 5 * int(index);
    vec4 a = floats(speciesRecords, 0), b = floats(speciesRecords, 1), c = floats(speciesRecords, 2);
    uvec4 e = words(speciesRecords, 4);
    return SpeciesRecord(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, floats(speciesRecords, 3), e.x, e.y, e.z, e.w);
}

ModelRecord modelAt(uint index) {
    int first = 2 * int(index);
    vec4 a = floats(modelRecords, 0), b = floats(modelRecords, 1);
    return ModelRecord(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
}

BakedView viewAt(uint model, int view) {
    int first = 4 * (int(model) * kViews + view);
    return BakedView(floats(viewRecords, 0), floats(viewRecords, 1), floats(viewRecords, 2),
                     floats(viewRecords, 3));
}

PlannedClump plannedClumpAt(uint index) {
    int first = 2 * int(index);
    uvec4 a = words(plannedClumpRecords, 0), b = words(plannedClumpRecords, 1);
    return PlannedClump(uintBitsToFloat(a.xyz), a.w, b.x, b.y, uintBitsToFloat(b.z), uintBitsToFloat(b.w));
}

GrassRecord grassLayerAt(uint index) {
    int first = 2 * int(index);
    vec4 a = floats(grassRecords, 0);
    uvec4 b = words(grassRecords, 1);
    return GrassRecord(a.xyz, a.w, b.x, b.y, uintBitsToFloat(b.z), b.w);
}

ClumpInstance clumpAt(uint index) {
    int first = 4 * int(index);
    uvec4 a = words(clumpRecords, 0);
    return ClumpInstance(uintBitsToFloat(a.xyz), a.w, words(clumpRecords, 1), words(clumpRecords, 2),
                         words(clumpRecords, 3));
}

PackedPlant plantOfPage(PlantPage page, uint index) {
    return packedPlantAt(page.slot * uint(kPagePlants) + index);
}

#undef words
#undef floats

#endif
