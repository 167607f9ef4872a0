#include "render/frame/mesh_plan.hpp"

namespace verdure {
namespace {

static_assert(gpu::kMeshLevels == kMeshLevels);

/// Logs, which lie among the undergrowth, are meshes at any size.
bool mayHoldMeshes(const PlantQuad& quad, const Frustum& frustum, const Detail& detail) {
    const double boost = quad.layer == PlantLayer::Placed ? gpu::kPlacedPlantBoost : 1;
    const double largestPixels =
        boost * (1 + gpu::kSizeJitter) * quad.tile->largestMetres * frustum.mostPixelsPerMetre(quad.bounds);
    return largestPixels >= detail.meshPixels.back() || quad.layer == PlantLayer::Undergrowth;
}

void addPages(const PlantQuad& quad, uint32_t firstPage, bool mayCast, MeshPlan& plan) {
    const size_t count = mayCast ? quad.tile->plants.size() : quad.seen;
    for (size_t done = 0; done < count; done += gpu::kPagePlants) {
        const auto inPage = [&](size_t all) {
            return static_cast<uint32_t>(std::clamp(all, done, done + gpu::kPagePlants) - done);
        };
        plan.candidates.push_back({firstPage++, inPage(count), inPage(quad.seen), mayCast ? 1U : 0U});
    }
}

}  // namespace

MeshPlan planMeshes(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                    const PlantViewers& viewers, const Detail& detail) {
    MeshPlan plan{.levelPixels = detail.meshPixels, .lastCasterLevel = detail.lastMeshCasterLevel};
    std::bitset<gpu::kMaxCascades> fine;
    Box3 fineBounds;
    for (size_t index = 0; index < viewers.cascades.size(); ++index) {
        const Cascade& cascade = viewers.cascades[index];
        if (!cascade.showsLeaves()) continue;
        fine.set(index);
        fineBounds.add(cascade.bounds.min);
        fineBounds.add(cascade.bounds.max);
    }
    if (fine.any())
        plan.sunFromWorld = clipFromWorld({fineBounds}, viewers.sunSpace, viewers.frustum.camera().eye);

    for (size_t index = 0; index < quads.size(); ++index) {
        const PlantQuad& quad = quads[index];
        if (mayHoldMeshes(quad, viewers.frustum, detail))
            addPages(quad, firsts[index] / gpu::kPagePlants, (quad.cascades & fine).any(), plan);
    }
    return plan;
}

}  // namespace verdure
