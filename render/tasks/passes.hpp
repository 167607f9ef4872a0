#pragma once

#include "render/gl/stage_clock.hpp"
#include "render/tasks/draw_grass_task.hpp"
#include "render/tasks/draw_plants_shadow_task.hpp"
#include "render/tasks/draw_plants_task.hpp"
#include "render/tasks/draw_terrain_task.hpp"
#include "render/tasks/prepare_plants_task.hpp"
#include "render/tasks/shade_task.hpp"

namespace verdure {

/// A plan whose tiles and models are bound, and what paces and times its drawing.
struct Drawing {
    const FramePlan& plan;
    Meshes meshes;
    gl::Pacer& pacer;
    gl::StageClock& clock;
    const Deadline& deadline;
};

/// The passes that one G-buffer sums.
struct Exposure {
    GBuffer& target;
    Pass pass;  ///< The first.
    int passes;
    dvec3 toSun;
    ShadeTask::Conditions conditions;
};

/// Runs the tasks that fill a G-buffer and light it, in their order.
class Passes {
public:
    /// All of them.
    void expose(const Drawing& drawing, Exposure exposure);

    void prepare(const Drawing& drawing, const Pass& pass);
    void rasterise(const Drawing& drawing, GBuffer& target, const Pass& pass);

private:
    PreparePlantsTask preparePlants_;
    CardDrawer cards_;
    DrawGrassTask drawGrass_;
    DrawTerrainTask drawTerrain_;
    DrawPlantsTask drawPlants_{cards_};
    DrawPlantsShadowTask drawShadows_{cards_};
    ShadeTask shade_;
};

}  // namespace verdure
