#include "render/storage/plant_storage.hpp"

namespace verdure {
namespace {

using Page = std::array<gpu::PackedPlant, gpu::kPagePlants>;

}  // namespace

void PlantStorage::fill(uint32_t slot, const PageSource& source) {
    const std::span rest = std::span(source.tile->plants).subspan(size_t{gpu::kPagePlants} * source.part);
    Page page{};
    std::copy_n(rest.begin(), std::min(rest.size(), page.size()), page.begin());
    plants_.write(slot * sizeof(Page), std::as_bytes(std::span(page)));
}

gl::Bindings PlantStorage::store(const PlantPlan& plan, std::span<const float> skyLayers) {
    std::vector<TileKey> keys;
    keys.reserve(plan.sources.size());
    for (const PageSource& source : plan.sources)
        keys.push_back({source.tile->key.source, source.tile->key.quad, source.part});
    const auto assignment = slots_.assign(keys);
    if (assignment.grew) plants_ = gl::Buffer(slots_.capacity() * sizeof(Page));
    for (const size_t index : assignment.toFill) fill(assignment.slots[index], plan.sources[index]);

    std::vector<gpu::PlantPage> pages = plan.pages;
    for (size_t index = 0; index < pages.size(); ++index) {
        pages[index].slot = assignment.slots[index];
        pages[index].skyLayer = skyLayers.empty() ? -1 : skyLayers[pages[index].host];
    }
    pages_.store(pages);
    return gl::records(gpu::kPageUnit, pages_) + gl::records(gpu::kPlantUnit, plants_);
}

}  // namespace verdure
