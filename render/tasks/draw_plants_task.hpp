#pragma once

#include "render/tasks/card_painter.hpp"
#include "render/tasks/depth_grid.hpp"
#include "render/tasks/g_buffer.hpp"
#include "render/tasks/mesh_drawer.hpp"
#include "render/tasks/products.hpp"

namespace verdure {

/// Draws the plants that the camera sees, nearest first. What is drawn hides some of those that follow.
class DrawPlantsTask {
public:
    struct Inputs {
        const World& world;
        const Plants& plants;
        const Viewpoint& viewpoint;
        GBuffer& target;
    };

    DrawPlantsTask(gl::Programs& programs, const DrawingPolicy& policy)
        : meshes_(programs, Viewer::Camera),
          cards_(cardPainterFor(policy, programs, Viewer::Camera)),
          grid_(programs) {}

    void run(const Inputs& in, gl::Pacer& pacer);

private:
    MeshDrawer meshes_;
    CardPainter cards_;
    DepthGrid grid_;
};

}  // namespace verdure
