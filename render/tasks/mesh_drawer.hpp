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
    void drawPart(const MeshPart& part, uint32_t materialLayer, int level, Instances instances,
                  gl::Pacer& pacer);

    Viewer viewer_;
    gl::Program plain_;
    gl::Program rounded_{{"stem.vert", "stem.tesc", "stem.tese", "mesh.frag"}};
    gl::Buffer list_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
