#include "render/tasks/passes.hpp"

namespace verdure {

namespace {

/// The targets and lists of the camera's CardPlotter and the sun's, and the depths that they merge into.
size_t plottingBytesOf(const Footprint& footprint) {
    constexpr size_t kListedPageBytes = sizeof(uint32_t) * gpu::kPlotLists * gpu::kPagePlants;
    constexpr size_t kListsOfPage = 3;  // The camera may list a plant both as a card and as a splat.
    return 3 * sizeof(float) * (footprint.samples + footprint.spareSamples) +
           sizeof(float) * square(size_t{gpu::kCascadeTexels}) +
           footprint.cascades * DrawPlantsShadowTask::kCascadeBytes +
           footprint.plantPages * kListsOfPage * kListedPageBytes;
}

}  // namespace

size_t deviceBytesOf(const Footprint& footprint, const DrawingPolicy& policy) {
    constexpr size_t kSharedTextureBytes = 20 << 20;  // With the meter's small targets.
    constexpr size_t kInstancePageBytes =
        gpu::kPagePlants * (sizeof(gpu::PlantInstance) + 2 * sizeof(uint32_t)) * 9 / 8;
    constexpr size_t kClumpBytes = (sizeof(gpu::PlannedClump) + sizeof(gpu::ClumpInstance)) * 9 / 8;
    constexpr size_t kBinnedSampleBytes = 12;  // llvmpipe sorts the triangles of a batch into bins.
    return kSharedTextureBytes + footprint.samples * (GBuffer::kSampleBytes + kBinnedSampleBytes) +
           footprint.spareSamples * (GBuffer::kSampleBytes + GBuffer::kPixelBytes) +
           footprint.pixels * (GBuffer::kPixelBytes + ShadeTask::kPixelBytes) + footprint.readBackBytes +
           slotsFor(footprint.terrainQuads) * TerrainStorage::kQuadBytes +
           slotsFor(footprint.skyTiles) * SkyStorage::kTileBytes +
           slotsFor(footprint.plantPages) * PlantStorage::kPageBytes +
           footprint.plantPages * kInstancePageBytes + footprint.clumps * kClumpBytes +
           footprint.cascades * DrawPlantsShadowTask::kCascadeBytes +
           slotsFor(footprint.models) * ModelStorage::kViewsBytes +
           slotsFor(footprint.materials) * MaterialStorage::kLayerBytes + footprint.meshBytes +
           (policy.prefersCompute ? plottingBytesOf(footprint) : 0);
}

}  // namespace verdure
