#include "render/tasks/passes.hpp"

namespace verdure {

size_t deviceBytesOf(const Footprint& footprint) {
    constexpr size_t kSharedTextureBytes = 20 << 20;
    constexpr size_t kInstancePageBytes =
        gpu::kPagePlants * (sizeof(gpu::PlantInstance) + 2 * sizeof(uint32_t)) * 9 / 8;
    constexpr size_t kClumpBytes = (sizeof(gpu::PlannedClump) + sizeof(gpu::ClumpInstance)) * 9 / 8;
    constexpr size_t kBinnedSampleBytes = 24;  // llvmpipe sorts the triangles of a batch into bins.
    return kSharedTextureBytes + footprint.samples * (GBuffer::kSampleBytes + kBinnedSampleBytes) +
           footprint.spareSamples * (GBuffer::kSampleBytes + GBuffer::kPixelBytes) +
           footprint.pixels * (GBuffer::kPixelBytes + ShadeTask::kPixelBytes) + footprint.readBackBytes +
           slotsFor(footprint.terrainQuads) * TerrainStorage::kQuadBytes +
           slotsFor(footprint.skyTiles) * SkyStorage::kTileBytes +
           slotsFor(footprint.plantPages) * PlantStorage::kPageBytes +
           footprint.plantPages * kInstancePageBytes + footprint.clumps * kClumpBytes +
           footprint.cascades * DrawPlantsShadowTask::kCascadeBytes +
           slotsFor(footprint.models) * ModelStorage::kViewsBytes +
           slotsFor(footprint.materials) * MaterialStorage::kLayerBytes + footprint.meshBytes;
}

}  // namespace verdure
