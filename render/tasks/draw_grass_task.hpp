#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Draws grass and flowers: the nearest as single blades, and the rest as three crossed cards a clump.
class DrawGrassTask {
public:
    struct Inputs {
        const World& world;
        const Clumps& clumps;
        const Viewpoint& viewpoint;
    };

    explicit DrawGrassTask(gl::Programs& programs);

    void run(const Inputs& in, gl::Pacer& pacer);

private:
    gl::Program& blades_;
    gl::Program& cards_;
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
