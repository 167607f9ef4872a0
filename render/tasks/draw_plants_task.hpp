#pragma once

#include "render/tasks/g_buffer.hpp"
#include "render/tasks/mesh_drawer.hpp"

namespace verdure {

/// Draws the plants that the camera sees, nearest first.
class DrawPlantsTask {
public:
    void run(const PlantDraws& draws, const BoundModels& models, const GBuffer& target, gl::Pacer& pacer) {
        target.drawMeshDetail(true);
        meshes_.draw(draws.meshes, models, pacer);
        target.drawMeshDetail(false);
        cards_.draw(draws, pacer);
    }

private:
    MeshDrawer meshes_{Viewer::Camera};
    CardDrawer cards_{Viewer::Camera};
};

}  // namespace verdure
