#include "render/frame/model_index.hpp"

#include "render/species/variant_choice.hpp"

namespace verdure {

ModelIndex::ModelIndex(const Scene& scene, const Season& season) : scene_(scene), leafless_(season.leafless) {
    for (const Species& species : scene.species)
        firsts_.push_back(firsts_.back() +
                          2 * (scene.inventory ? listedVariants(species) : species.variants));
}

ModelId ModelIndex::idOf(uint32_t number) const {
    const auto first = std::prev(std::upper_bound(firsts_.begin(), firsts_.end(), number));
    return {{static_cast<uint16_t>(first - firsts_.begin()), static_cast<uint16_t>((number - *first) / 2)},
            (number - *first) % 2 == 1};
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
