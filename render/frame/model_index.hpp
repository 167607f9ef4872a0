#pragma once

#include <set>

#include "render/bake/baked_models.hpp"
#include "render/environment/conditions.hpp"
#include "render/plants/plant_producer.hpp"

namespace verdure {

struct ModelId {
    Variant variant;
    bool leafless;
    auto operator<=>(const ModelId&) const = default;
};

/// Numbers all the models that a scene could need, and knows which of them a season shows.
class ModelIndex {
public:
    ModelIndex(const Scene& scene, const Season& season);

    const Scene& scene() const { return scene_; }
    size_t size() const { return firsts_.back(); }
    uint32_t numberOf(const ModelId& id) const {
        return firsts_[id.variant.species] + 2U * id.variant.index + (id.leafless ? 1 : 0);
    }
    ModelId idOf(uint32_t number) const;
    ModelSource sourceOf(const ModelId& id) const {
        return {scene_.species[id.variant.species], id.variant.index, id.leafless};
    }

    /// The share of a species' plants that are bare.
    float leaflessShare(size_t species) const { return scene_.species[species].deciduous ? leafless_ : 0; }

    /// A bare model is fitted by its leafy one, so that one is always among them.
    std::vector<ModelId> modelsOf(const std::set<Variant>& variants) const;

private:
    const Scene& scene_;
    float leafless_;
    std::vector<uint32_t> firsts_{0};
};

}  // namespace verdure
