#include "render/bake/species_bake.hpp"

#include <fmt/core.h>

#include <atomic>

#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"

namespace verdure {

uint64_t bakeKey(const Species& species, int variant, bool leafless) {
    return hashBytes(fmt::format("{} {} {}", kBakeVersion, variant, leafless), species.contentHash);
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
    return made;
}

}  // namespace verdure
