#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Draws the terrain's leaves as grids. A skirt round each hides the cracks between levels.
class DrawTerrainTask {
public:
    struct Inputs {
        const World& world;
        const Viewpoint& viewpoint;
        bool isReflection;
    };

    explicit DrawTerrainTask(gl::Programs& programs);

    void run(const Inputs& in, gl::Pacer& pacer);

private:
    gl::ProgramVariants programs_;
    std::array<size_t, TerrainTile::kMeshSteps + 1> firstIndices_{};  ///< Of each step's grid.
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
