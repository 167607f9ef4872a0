#include "render/frame/model_index.hpp"

namespace verdure {

ModelIndex::ModelIndex(const Scene& scene, const Season& season) : scene_(scene), leafless_(season.leafless) {
    for (const Species& species : scene.species) firsts_.push_back(firsts_.back() + 2 * species.variants);
}

ModelId ModelIndex::idOf(const gpu::PackedPlant& plant) const {
    const Variant variant{static_cast<uint16_t>(gpu::speciesOfKind(plant.kind)),
                          static_cast<uint16_t>(gpu::variantOfKind(plant.kind))};
    return {variant, gpu::hasShed(plant.traits, leaflessShare(variant.species))};
}

std::set<Variant> ModelIndex::canopyVariants() const {
    std::set<Variant> variants;
    for (size_t species = 0; species < scene_.file.forest.species.size(); ++species) {
        for (int index = 0; index < canopyVariantsOf(scene_.species[species]); ++index) {
            variants.insert({static_cast<uint16_t>(species), static_cast<uint16_t>(index)});
        }
    }
    return variants;
}

std::vector<ModelId> ModelIndex::modelsOf(const std::set<Variant>& variants) const {
    std::vector<ModelId> models;
    for (const Variant& variant : variants) {
        models.push_back({variant, false});
        if (leaflessShare(variant.species) > 0) models.push_back({variant, true});
    }
    return models;
}

}  // namespace verdure
