#include "render/tasks/passes.hpp"

namespace verdure {

size_t deviceBytesOf(const Footprint& footprint) {
    constexpr size_t kSharedTextureBytes = 20 << 20;
    constexpr size_t kReadBackCopies = 2;  // The shader writes one buffer, and the host maps another.
    constexpr size_t kInstancePageBytes =
        gpu::kPagePlants * (sizeof(gpu::PlantInstance) + 2 * sizeof(uint32_t)) * 9 / 8;
    constexpr size_t kClumpBytes = (sizeof(gpu::PlannedClump) + sizeof(gpu::ClumpInstance)) * 9 / 8;
    constexpr size_t kBinnedSampleBytes = 24;  // llvmpipe sorts the triangles of a batch into bins.
    const auto inSlots = SlotTable<TileKey>::slotsFor;
    return kSharedTextureBytes + footprint.samples * (GBuffer::kSampleBytes + kBinnedSampleBytes) +
           footprint.spareSamples * (GBuffer::kSampleBytes + GBuffer::kPixelBytes) +
           footprint.pixels * (GBuffer::kPixelBytes + ShadeTask::kPixelBytes) +
           kReadBackCopies * footprint.readBackBytes +
           inSlots(footprint.terrainQuads) * TerrainStorage::kQuadBytes +
           inSlots(footprint.skyTiles) * SkyStorage::kTileBytes +
           inSlots(footprint.plantPages) * PlantStorage::kPageBytes +
           footprint.plantPages * kInstancePageBytes + footprint.clumps * kClumpBytes +
           footprint.cascades * DrawPlantsShadowTask::kCascadeBytes +
           inSlots(footprint.models) * ModelStorage::kViewsBytes +
           inSlots(footprint.materials) * MaterialStorage::kLayerBytes + footprint.meshBytes;
}

}  // namespace verdure
