#include "render/tasks/draw_plants_task.hpp"

namespace verdure {

void DrawPlantsTask::run(const PlantDraws& draws, const Meshes& meshes, const GBuffer& target,
                         gl::Pacer& pacer) {
    target.drawMeshDetail(true);
    meshes_.draw(meshes.chosen.seen, meshes.bound, pacer);
    target.drawMeshDetail(false);

    if (!draws.cards.empty() || !draws.splats.empty()) grid_.ofCamera(target.sizeSamples());
    cards_.drawCards(draws.cards, Viewer::Camera, pacer);
    cards_.drawSplats(draws.splats, Viewer::Camera, pacer);
}

}  // namespace verdure
