#pragma once

#include "render/frame/frame_plan.hpp"
#include "render/tasks/depth_grid.hpp"
#include "render/tasks/g_buffer.hpp"
#include "render/tasks/mesh_drawer.hpp"

namespace verdure {

/// Draws the plants that the camera sees, nearest first. What is drawn hides some of those that follow.
class DrawPlantsTask {
public:
    explicit DrawPlantsTask(CardDrawer& cards) : cards_(cards) {}

    void run(const PlantDraws& draws, const Meshes& meshes, const GBuffer& target, gl::Pacer& pacer);

private:
    MeshDrawer meshes_{Viewer::Camera};
    CardDrawer& cards_;
    DepthGrid grid_;
};

}  // namespace verdure
