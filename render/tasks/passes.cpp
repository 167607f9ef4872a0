#include "render/tasks/passes.hpp"

namespace verdure {

void Passes::expose(const Drawing& drawing, Exposure exposure) {
    Pass& pass = exposure.pass;
    exposure.conditions.meshes = !drawing.meshes.chosen.seen.empty();
    prepare(drawing, pass);
    for (; pass.index < exposure.passes; ++pass.index) {
        rasterise(drawing, exposure.target, pass);
        if (pass.index == 0) drawShadows_.run(drawing.plan, exposure.toSun, drawing.meshes, drawing.pacer);
        drawing.clock.finished("shadows");
        shade_.run(exposure.target, pass, drawing.plan, exposure.conditions);
        drawing.clock.finished("shade");
    }
}

void Passes::prepare(const Drawing& drawing, const Pass& pass) {
    preparePlants_.run(drawing.plan.plants, pass);
    drawGrass_.prepare(drawing.plan.grass);
    drawing.clock.finished("prepare");
}

void Passes::rasterise(const Drawing& drawing, GBuffer& target, const Pass& pass) {
    drawing.deadline.check();
    target.beginPass(pass);
    drawGrass_.run(drawing.plan.grass, drawing.pacer);
    drawing.clock.finished("grass");
    drawTerrain_.run(drawing.plan.terrainDraws, pass, drawing.pacer);
    drawing.clock.finished("terrain");
    drawPlants_.run(drawing.plan.plants.seen, drawing.meshes, target, drawing.pacer);
    drawing.clock.finished("plants");
}

}  // namespace verdure
