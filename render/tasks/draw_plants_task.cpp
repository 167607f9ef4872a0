#include "render/tasks/draw_plants_task.hpp"

namespace verdure {

void DrawPlantsTask::run(const Inputs& in, gl::Pacer& pacer) {
    const gl::Bindings inputs = in.world + in.plants + in.viewpoint;
    in.target.drawDetails(true);
    meshes_.draw(in.plants, inputs, pacer);
    in.target.drawDetails(false);

    const PlantDraws& draws = in.world.plan->plants.seen;
    if (draws.cards.empty() && draws.splats.empty()) return;
    const gl::Bindings withGrid =
        inputs + grid_.ofCamera(in.viewpoint + in.target.depthsSoFar(), in.target.sizeSamples());
    if (auto* plotter = std::get_if<CardPlotter>(&cards_)) {
        plotter->plotInto(in.target, draws, withGrid, pacer);
    } else {
        std::get<CardDrawer>(cards_).draw(draws, withGrid, pacer);
    }
}

}  // namespace verdure
