#include "render/storage/plant_storage.hpp"

namespace verdure {
namespace {

using Page = std::array<gpu::PackedPlant, gpu::kPagePlants>;

/// Few uploads cost a driver less than many, and these still fit the processor's cache.
constexpr size_t kMostPagesInUpload = 256;

}  // namespace

void PlantStorage::fill(const SlotAssignment::Run& run, std::span<const PageSource> sources) {
    std::vector<Page> pages(run.keys.size());
    for (size_t index = 0; index < pages.size(); ++index) {
        const PageSource& source = sources[run.keys[index]];
        const std::span rest = std::span(source.tile->plants).subspan(size_t{gpu::kPagePlants} * source.part);
        std::copy_n(rest.begin(), std::min<size_t>(rest.size(), gpu::kPagePlants), pages[index].begin());
    }
    plants_.write(run.firstSlot * sizeof(Page), std::as_bytes(std::span(pages)));
}

gl::Bindings PlantStorage::store(const PlantPlan& plan, std::span<const float> skyLayers) {
    std::vector<TileKey> keys;
    keys.reserve(plan.sources.size());
    for (const PageSource& source : plan.sources)
        keys.push_back({source.tile->key.source, source.tile->key.quad, source.part});
    const auto assignment = slots_.assign(keys);
    if (assignment.grew) plants_ = gl::Buffer(slots_.capacity() * sizeof(Page));
    for (const SlotAssignment::Run& run : assignment.runsToFill(kMostPagesInUpload)) fill(run, plan.sources);

    std::vector<gpu::PlantPage> pages = plan.pages;
    for (size_t index = 0; index < pages.size(); ++index) {
        pages[index].slot = assignment.slots[index];
        pages[index].skyLayer = skyLayers.empty() ? -1 : skyLayers[pages[index].host];
    }
    pages_.store(pages);
    return gl::records(gpu::kPageUnit, pages_) + gl::records(gpu::kPlantUnit, plants_);
}

}  // namespace verdure
