#include "render/bake/baked_models.hpp"

#include "render/bake/bake_cache.hpp"
#include "render/bake/material_sections.hpp"
#include "render/bake/species_bake.hpp"
#include "render/core/cache.hpp"
#include "render/species/import/close_material.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {
namespace {

struct PaintedMaterials {
    std::vector<PlantMaterial> all;
    size_t bytes() const { return all.empty() ? 0 : 2 * all.front().albedo.bytes() * all.size(); }
};

std::shared_ptr<const PaintedMaterials> paintedMaterialsOf(const Species& species) {
    static Cache<uint64_t, PaintedMaterials> cache("painted_materials");
    return cache.get(species.contentHash, [&] { return PaintedMaterials{buildMaterials(species)}; });
}

PlantMaterial closeSectionOf(const Species& species, int material, int section) {
    static Cache<uint64_t, PaintedMaterials> cache("painted_materials");
    const int level = closeLevelOfSection(section);
    const auto paint = [&] { return PaintedMaterials{{buildCloseMaterial(species, material, level)}}; };
    return cutSection(
        cache.get(materialKey(species, material, sectionCountOf(level) - 1), paint)->all.front(), section);
}

BakeCache diskCacheOf(const Species& species) {
    return species.keepsBakes ? BakeCache() : BakeCache("");
}

PlantModel build(const ModelSource& model) {
    return buildModel(model.species, model.variant, model.leafless);
}

}  // namespace

uint64_t ModelSource::key() const {
    return bakeKey(species, variant, leafless);
}

std::shared_ptr<const PlantBake> bakeOf(const ModelSource& model) {
    static Cache<uint64_t, PlantBake> cache("baked_views");
    const auto bake = [&] { return bakePlant(build(model), paintedMaterialsOf(model.species)->all); };
    return cache.get(model.key(), [&] { return diskCacheOf(model.species).get(model.key(), bake); });
}

std::shared_ptr<const PackedMesh> meshOf(const ModelSource& model) {
    static Cache<uint64_t, PackedMesh> cache("meshes");
    const uint64_t key = meshKey(model.species, model.variant, model.leafless);
    const auto pack = [&] { return packMesh(build(model), bakeOf(model)->vertexOpenness); };
    return cache.get(key, [&] { return diskCacheOf(model.species).get(key, pack); });
}

std::shared_ptr<const MaterialMips> materialOf(const Species& species, int material, int section) {
    static Cache<uint64_t, MaterialMips> cache("materials");
    const uint64_t key = materialKey(species, material, section);
    const auto filter = [&] {
        return section == 0 ? mipsOf(paintedMaterialsOf(species)->all[material])
                            : mipsOf(closeSectionOf(species, material, section));
    };
    return cache.get(key, [&] { return diskCacheOf(species).get(key, filter); });
}

std::shared_ptr<const ModelSummary> modelSummaryOf(const ModelSource& model) {
    static Cache<uint64_t, ModelSummary> cache("model_summaries");
    return cache.get(model.key(), [&] { return ModelSummary{bakeOf(model)->shape}; });
}

std::shared_ptr<const MeshSummary> meshSummaryOf(const ModelSource& model) {
    static Cache<uint64_t, MeshSummary> cache("model_summaries");
    return cache.get(model.key(), [&] {
        const std::shared_ptr<const PackedMesh> mesh = meshOf(model);
        MeshSummary summary{mesh->bytes()};
        for (const MeshPart& part : mesh->parts) {
            materialOf(model.species, part.material);
            summary.materials.push_back(part.material);
        }
        return summary;
    });
}

void bakeCloseSections(const Species& species, int material, int levels) {
    struct Baked {
        static size_t bytes() { return 0; }
    };
    static Cache<uint64_t, Baked> cache("model_summaries");
    cache.get(materialKey(species, material, sectionCountOf(levels) - 1), [&] {
        for (int section = 1; section < sectionCountOf(levels); ++section)
            materialOf(species, material, section);
        return Baked{};
    });
}

}  // namespace verdure
