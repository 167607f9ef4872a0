#pragma once

#include "render/frame/grass_plan.hpp"
#include "render/gl/pacer.hpp"
#include "render/gl/program.hpp"

namespace verdure {

/// Draws grass and flowers: the nearest as single blades, and the rest as three crossed quads a clump.
class DrawGrassTask {
public:
    DrawGrassTask();

    /// Works out each clump's colour, light and wind, once for all passes. The camera's block must be set.
    void prepare(const GrassPlan& plan);
    void run(const GrassPlan& plan, gl::Pacer& pacer);

private:
    gl::Program prepare_{{"cull/prepare_clumps.comp"}};
    gl::Program blades_{{"raster/blade.vert", "raster/grass.frag"}, "BLADES"};
    gl::Program clumps_{{"raster/clump.vert", "raster/grass.frag"}};
    gl::Buffer instances_;
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
