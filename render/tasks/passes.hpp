#pragma once

#include "render/tasks/add_air_task.hpp"
#include "render/tasks/choose_meshes_task.hpp"
#include "render/tasks/develop_task.hpp"
#include "render/tasks/draw_grass_task.hpp"
#include "render/tasks/draw_plants_shadow_task.hpp"
#include "render/tasks/draw_plants_task.hpp"
#include "render/tasks/draw_terrain_task.hpp"
#include "render/tasks/label_task.hpp"
#include "render/tasks/light_canopy_task.hpp"
#include "render/tasks/mirror_binder.hpp"
#include "render/tasks/prepare_clumps_task.hpp"
#include "render/tasks/prepare_plants_task.hpp"
#include "render/tasks/shade_task.hpp"

namespace verdure {

/// Every pass of a frame in its order, with all that they keep on the device.
struct Passes {
    Passes(gl::Programs& ofContext, const DrawingPolicy& ofDevice) : programs(ofContext), policy(ofDevice) {}

    gl::Programs& programs;
    DrawingPolicy policy;
    FrameStorage storage{policy.spareTiles};
    GBuffer samples{programs, policy};
    GBuffer spare{programs, policy};  ///< It serves a reflection before the picture, and labels after it.
    GBuffer metered{programs, policy};
    MirrorBinder mirror;

    LightCanopyTask lightCanopy{programs};
    ChooseMeshesTask chooseMeshes{programs};
    PreparePlantsTask preparePlants{programs};
    PrepareClumpsTask prepareClumps{programs};
    DrawGrassTask drawGrass{programs};
    DrawTerrainTask drawTerrain{programs};
    DrawPlantsTask drawPlants{programs, policy};
    DrawPlantsShadowTask drawShadows{programs, policy};
    ShadeTask shade{programs};
    AddAirTask addAir{programs};
    DevelopTask develop{programs};
    LabelTask label{programs};
};

/// About how much memory those hold, once they have drawn a picture of that footprint.
size_t deviceBytesOf(const Footprint& footprint, const DrawingPolicy& policy);

}  // namespace verdure
