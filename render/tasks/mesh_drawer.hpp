#pragma once

#include "render/storage/model_storage.hpp"
#include "render/tasks/card_drawer.hpp"
#include "render/tasks/choose_meshes_task.hpp"

namespace verdure {

/// The meshes of one piece of a picture, ready to draw.
struct Meshes {
    ChosenMeshes chosen;
    BoundMeshes bound;
};

/// Draws batches of plants as meshes, each part of each model instanced. A compute shader culls them, for the
/// sun against the bound depth grid too, and finishes the draws.
class MeshDrawer {
public:
    explicit MeshDrawer(Viewer viewer);

    /// No batch is drawn finer than `finestLevel`.
    void draw(std::span<const MeshBatch> batches, const BoundMeshes& meshes, gl::Pacer& pacer,
              int finestLevel = 0);

private:
    struct PartDraw;

    static std::vector<PartDraw> drawsOf(std::span<const MeshBatch> batches, const BoundMeshes& meshes,
                                         size_t mostTriangles, int finestLevel);
    void cull(const std::vector<PartDraw>& draws);
    void send(const PartDraw& draw, size_t index);

    Viewer viewer_;
    gl::Program cull_{{"cull/cull_meshes.comp"}};
    gl::Program opaque_;
    gl::Program masked_;  ///< Only masked parts get a shader that discards, which costs the early depth test.
    gl::Program rounded_{{"raster/stem.vert", "raster/stem.tesc", "raster/stem.tese", "raster/mesh.frag"}};
    gl::Buffer list_;
    gl::Buffer commands_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
