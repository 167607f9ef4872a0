#pragma once

#include "render/storage/model_storage.hpp"
#include "render/tasks/card_drawer.hpp"

namespace verdure {

/// Draws batches of plants as meshes, each part of each model instanced.
class MeshDrawer {
public:
    explicit MeshDrawer(Viewer viewer);

    void draw(const std::vector<MeshBatch>& batches, const BoundModels& models, gl::Pacer& pacer);

private:
    struct Instances {
        size_t first;  ///< In the bound list.
        size_t count;
    };
    /// Only masked parts get a shader that discards, which costs the early depth test.
    enum class Skin : uint8_t { Opaque, Masked };

    void drawParts(const std::vector<MeshBatch>& batches, const BoundModels& models, Skin skin,
                   gl::Pacer& pacer);
    void drawPart(const MeshPart& part, uint32_t materialLayer, int level, Instances instances,
                  gl::Pacer& pacer);

    Viewer viewer_;
    gl::Program opaque_;
    gl::Program masked_;
    gl::Program rounded_{{"stem.vert", "stem.tesc", "stem.tese", "mesh.frag"}};
    gl::Buffer list_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
