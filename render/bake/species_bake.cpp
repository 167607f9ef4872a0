#include "render/bake/species_bake.hpp"

#include <fmt/core.h>

#include <atomic>

#include "render/bake/material_mips.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"

namespace verdure {

uint64_t bakeKey(const Species& species, int variant, bool leafless) {
    return hashBytes(fmt::format("{} {}", variant, leafless), species.contentHash);
}

uint64_t materialKey(const Species& species, size_t material) {
    return hashBytes(fmt::format("material {}", material), species.contentHash);
}

size_t bakeSpecies(const Species& species, const BakeCache& cache) {
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const int forms = species.deciduous ? 2 : 1;
    std::atomic<size_t> made = 0;
    parallelFor(species.variants * forms, [&](size_t model) {
        const int variant = static_cast<int>(model) / forms;
        const bool leafless = model % forms == 1;
        cache.get(bakeKey(species, variant, leafless), [&] {
            ++made;
            return bakePlant(buildModel(species, variant, leafless), materials);
        });
    });
    parallelFor(materials.size(), [&](size_t index) {
        cache.get(materialKey(species, index), [&] {
            ++made;
            return mipsOf(materials[index]);
        });
    });
    return made;
}

}  // namespace verdure
