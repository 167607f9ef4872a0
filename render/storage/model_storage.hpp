#pragma once

#include "render/frame/prepared_picture.hpp"
#include "render/storage/material_storage.hpp"

namespace verdure {

struct StoredMesh {
    gl::Buffer vertices;
    gl::Buffer indices;
    GLenum indexType;
    std::vector<MeshPart> parts;
};

/// The meshes that one piece draws, and the textures of their materials.
struct StoredMeshes : gl::Bindings {
    struct Mesh {
        const StoredMesh* stored;
        std::vector<std::vector<uint32_t>>
            sectionLayers;  ///< For each part, those of its material's sections.
    };
    std::map<ModelId, Mesh> byModel;
};

/// Keeps plant models on the device: baked views of all that a picture shows, and meshes of the near ones.
/// Other threads fetch what is missing, while this one uploads it.
class ModelStorage {
public:
    static constexpr size_t kViewsBytes = 10 * square(size_t{gpu::kAtlasTexels}) * 4 / 3;

    gl::Bindings storeViews(const PreparedPicture& picture, const Deadline& deadline);
    /// The models must be among those of the last picture whose views were stored.
    StoredMeshes storeMeshes(const PreparedPicture& picture, const std::set<ModelId>& models,
                             const Deadline& deadline);

private:
    struct Resident {
        bool hasViews = false;  ///< A deadline may pass between giving a model its slot and filling that.
        std::optional<StoredMesh> mesh;
    };

    void assignSlots(const PreparedPicture& picture);
    void allocateAtlases();
    void upload(uint32_t slot, const PlantBake& bake);
    gl::Bindings storeRecords(const PreparedPicture& picture);

    MaterialStorage materials_;
    SlotTable<uint64_t> slots_{gl::kMaxLayers};
    std::map<ModelId, uint32_t> slotOf_;
    std::vector<Resident> residents_;
    gl::Texture coverages_;
    gl::Texture albedos_;
    gl::Texture normals_;
    gl::Texture opennesses_;
    gl::Buffer records_;
    gl::Buffer views_;
};

}  // namespace verdure
