#pragma once

#include <optional>

#include "render/bake/mesh_packing.hpp"
#include "render/bake/plant_bake.hpp"
#include "render/core/deadline.hpp"
#include "render/frame/plant_plan.hpp"
#include "render/storage/material_storage.hpp"

namespace verdure {

struct StoredMesh {
    gl::Buffer vertices;
    gl::Buffer indices;
    std::vector<MeshPart> parts;
};

struct BoundMesh {
    const StoredMesh* stored;
    std::vector<uint32_t> materialLayers;  ///< For each part.
};

/// Both are good until the storage next binds views.
using BoundShapes = std::map<ModelId, const BakedShape*>;
using BoundMeshes = std::map<ModelId, BoundMesh>;

/// The models that a plan's plants need.
struct ModelRequest {
    const ModelIndex& index;
    const PlantPlan& plan;
    Deadline deadline;
    /// In place of those that are not stored. A stand-in costs nothing, shows nothing, and has no mesh.
    bool takesStandIns;
};

/// Keeps plant models on the GPU: baked views for all that a frame shows, and meshes for the near ones.
class ModelStorage {
public:
    ModelStorage(size_t budgetBytes, BakeCache bakes);

    /// If the disk lacks any of the bakes, other threads start on those while this one calls `meanwhile`.
    /// Returns whether it lacked any.
    bool bakeToDisk(const ModelRequest& request, const std::function<void()>& meanwhile);
    /// Stores the bakes ahead of `bindViews`.
    void preload(const ModelRequest& request) { storeBakes(request); }
    /// Bakes and uploads what is missing, and binds it.
    BoundShapes bindViews(const ModelRequest& request);
    /// The same for meshes and their materials. The models must be among those whose views are bound.
    BoundMeshes bindMeshes(const Scene& scene, const std::set<ModelId>& models);

private:
    struct Key {
        uint64_t species = 0;
        int variant = 0;
        bool leafless = false;
        auto operator<=>(const Key&) const = default;
    };
    struct Resident {
        BakedShape shape{};
        std::vector<u8vec4> vertexOpenness;
        std::optional<StoredMesh> mesh;
        bool standsIn = false;
    };
    using Slots = std::map<ModelId, uint32_t>;

    Slots storeBakes(const ModelRequest& request);
    void allocateAtlases();
    PlantBake bakeOf(const Species& species, int variant, bool leafless);
    void upload(uint32_t slot, const PlantBake& bake);
    void bindRecords(const ModelIndex& index);
    void storeMeshes(const Scene& scene, const std::set<ModelId>& models);

    BakeCache bakes_;
    MaterialStorage materials_;
    SlotTable<Key> slots_;
    Slots bound_;
    std::vector<Resident> residents_;
    gl::Texture coverages_;
    gl::Texture albedos_;
    gl::Texture normals_;
    gl::Texture opennesses_;
    gl::Buffer records_;
    gl::Buffer views_;
};

}  // namespace verdure
