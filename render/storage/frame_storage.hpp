#pragma once

#include "render/frame/frame_plan.hpp"
#include "render/storage/model_storage.hpp"

namespace verdure {

/// Keeps on the GPU all the tiles and models that plans draw. An exception half way drops all of it, since
/// slots may then be assigned but not filled.
class FrameStorage {
public:
    struct Budgets {
        size_t terrainBytes;
        size_t plantBytes;
        size_t modelBytes;
    };

    explicit FrameStorage(const Budgets& budgets) : budgets_(budgets) {}

    bool isEmpty() const { return !parts_; }
    /// See ModelStorage for each of these. `meanwhile` may use this storage.
    bool bakeToDisk(const ModelRequest& request, const std::function<void()>& meanwhile);
    void preload(const ModelRequest& request);
    BoundShapes bind(const FramePlan& plan, const ModelRequest& request);
    BoundMeshes bindMeshes(const Scene& scene, const std::set<ModelId>& models);

private:
    struct Parts;

    void fill(const std::function<void(Parts&)>& change);

    Budgets budgets_;
    std::shared_ptr<Parts> parts_;
};

}  // namespace verdure
