#include "render/tasks/draw_plants_task.hpp"

namespace verdure {

void DrawPlantsTask::run(const PlantDraws& draws, const BoundModels& models, const GBuffer& target,
                         gl::Pacer& pacer) {
    target.drawMeshDetail(true);
    meshes_.draw(draws.meshes, models, pacer);
    target.drawMeshDetail(false);

    if (!draws.cards.empty()) grid_.ofCamera(target.sizeSamples());
    cards_.drawCards(draws.cards, Viewer::Camera, pacer);
    if (!draws.splats.empty()) grid_.ofCamera(target.sizeSamples());
    cards_.drawSplats(draws.splats, Viewer::Camera, pacer);
}

}  // namespace verdure
