#include "render/storage/frame_storage.hpp"

#include "render/storage/grass_storage.hpp"
#include "render/storage/plant_storage.hpp"
#include "render/storage/terrain_storage.hpp"

namespace verdure {

struct FrameStorage::Parts {
    explicit Parts(const Budgets& budgets)
        : terrain(budgets.terrainBytes),
          plants(budgets.plantBytes),
          models(budgets.modelBytes, BakeCache()) {}

    TerrainStorage terrain;
    PlantStorage plants;
    ModelStorage models;
    GrassStorage grass;
};

void FrameStorage::fill(const std::function<void(Parts&)>& change) {
    std::shared_ptr<Parts> parts = parts_ ? std::move(parts_) : std::make_shared<Parts>(budgets_);
    change(*parts);
    parts_ = std::move(parts);
}

bool FrameStorage::bakeToDisk(const ModelRequest& request, const std::function<void()>& meanwhile) {
    if (!parts_) parts_ = std::make_shared<Parts>(budgets_);
    const std::shared_ptr<Parts> held = parts_;  // Other threads use them still, if `meanwhile` drops them.
    return held->models.bakeToDisk(request, meanwhile);
}

void FrameStorage::preload(const ModelRequest& request) {
    fill([&](Parts& parts) { parts.models.preload(request); });
}

BoundShapes FrameStorage::bind(const FramePlan& plan, const ModelRequest& request) {
    BoundShapes shapes;
    fill([&](Parts& parts) {
        parts.terrain.bind(plan);
        parts.plants.bind(plan.plants);
        parts.grass.bind(request.index.scene(), plan.grass);
        shapes = parts.models.bindViews(request);
    });
    return shapes;
}

BoundMeshes FrameStorage::bindMeshes(const Scene& scene, const std::set<ModelId>& models) {
    BoundMeshes meshes;
    fill([&](Parts& parts) { meshes = parts.models.bindMeshes(scene, models); });
    return meshes;
}

}  // namespace verdure
