#pragma once

#include "render/frame/frame_plan.hpp"
#include "render/gl/pacer.hpp"
#include "render/gl/program.hpp"
#include "render/tasks/g_buffer.hpp"

namespace verdure {

/// Draws the terrain's leaves as grids. A skirt round each hides the cracks between levels.
class DrawTerrainTask {
public:
    DrawTerrainTask();

    void run(const std::vector<TerrainDraw>& draws, const Pass& pass, gl::Pacer& pacer);

private:
    gl::Program dry_{{"raster/terrain.vert", "raster/terrain.frag"}};
    gl::Program wet_{{"raster/terrain.vert", "raster/terrain.frag"}, "WATER"};
    gl::Program reflected_{{"raster/terrain.vert", "raster/terrain.frag"}, "REFLECTED"};
    std::array<size_t, TerrainTile::kMeshSteps + 1> firstIndices_{};  ///< Of each step's grid.
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
