#include "render/bake/species_bake.hpp"

#include <fmt/core.h>

#include <atomic>
#include <optional>

#include "render/bake/material_mips.hpp"
#include "render/bake/material_sections.hpp"
#include "render/bake/mesh_packing.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/species/import/close_material.hpp"

namespace verdure {
namespace {

size_t bakeCloseLevel(const Species& species, int material, int level, const BakeCache& cache) {
    std::optional<PlantMaterial> whole;
    size_t made = 0;
    for (int section = sectionCountOf(level - 1); section < sectionCountOf(level); ++section) {
        cache.get(materialKey(species, material, section), [&] {
            ++made;
            if (!whole) whole = buildCloseMaterial(species, material, level);
            return mipsOf(cutSection(*whole, section));
        });
    }
    return made;
}

}  // namespace

uint64_t bakeKey(const Species& species, int variant, bool leafless) {
    return hashBytes(fmt::format("{} {}", variant, leafless), species.contentHash);
}

uint64_t meshKey(const Species& species, int variant, bool leafless) {
    return hashBytes("mesh", bakeKey(species, variant, leafless));
}

uint64_t materialKey(const Species& species, size_t material, int section) {
    return hashBytes(fmt::format("material {} {}", material, section), species.contentHash);
}

size_t bakeSpecies(const Species& species, const BakeCache& cache) {
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const int forms = species.deciduous ? 2 : 1;
    std::atomic<size_t> made = 0;
    parallelFor(species.variants * forms, [&](size_t model) {
        const int variant = static_cast<int>(model) / forms;
        const bool leafless = model % forms == 1;
        std::optional<PlantModel> built;
        const auto needModel = [&]() -> const PlantModel& {
            ++made;
            return built ? *built : built.emplace(buildModel(species, variant, leafless));
        };
        const PlantBake bake =
            cache.get(bakeKey(species, variant, leafless), [&] { return bakePlant(needModel(), materials); });
        cache.get(meshKey(species, variant, leafless),
                  [&] { return packMesh(needModel(), bake.vertexOpenness); });
    });
    parallelFor(materials.size(), [&](size_t index) {
        cache.get(materialKey(species, index), [&] {
            ++made;
            return mipsOf(materials[index]);
        });
        const auto material = static_cast<int>(index);
        for (int level = 1; level <= closeLevelsOf(species, material); ++level)
            made += bakeCloseLevel(species, material, level, cache);
    });
    return made;
}

}  // namespace verdure
