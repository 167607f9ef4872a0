#pragma once

#include "render/tasks/products.hpp"
#include "shaders/arguments.h"

namespace verdure {

/// Draws batches of plants as meshes, each part of each model instanced. A compute shader culls them, for the
/// sun against a depth grid too, and finishes the draws.
class MeshDrawer {
public:
    MeshDrawer(gl::Programs& programs, Viewer viewer);

    /// `inputs` has the world, its plants and the viewpoint, and for the sun its depth grid. No batch is
    /// drawn finer than `finestLevel`.
    void draw(const Plants& plants, const gl::Bindings& inputs, gl::Pacer& pacer, int finestLevel = 0);

private:
    struct PartDraw;
    static std::vector<PartDraw> drawsOf(std::span<const MeshBatch> batches, const StoredMeshes& meshes,
                                         size_t mostTriangles, int finestLevel);
    void cull(const std::vector<PartDraw>& draws, const gl::Bindings& inputs);
    void send(const PartDraw& draw, size_t index, const gl::Bindings& inputs);

    Viewer viewer_;
    gl::Program& cull_;
    gl::Program& opaque_;
    gl::Program&
        masked_;  ///< Only masked parts get a shader that discards, which costs the early depth test.
    gl::Program& rounded_;
    gl::Program& closeOpaque_;  ///< Only parts with close textures pay for choosing among their tiles.
    gl::Program& closeMasked_;
    gl::ArgumentBlock<gpu::NumberArgument> mostCells_;
    gl::Buffer list_;
    gl::Buffer commands_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
