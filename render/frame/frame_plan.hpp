// Everything that one piece of a picture draws, as plain data. Planning needs no OpenGL.
#pragma once

#include "render/core/deadline.hpp"
#include "render/frame/frame.hpp"
#include "render/frame/grass_plan.hpp"
#include "render/frame/plant_plan.hpp"
#include "render/view/view.hpp"

namespace verdure {

struct TerrainPiece {
    SurfacePatch patch;
    std::shared_ptr<const TerrainTile> tile;
    std::shared_ptr<const SunTile> sunTile;
};

struct TerrainDraw {
    size_t piece;
    int meshStep;     ///< Its mesh takes every 2^meshStep-th sample of the tile.
    bool holdsWater;  ///< Never in a reflection, where it would shine at the shore.
};

/// The water of one quad, where it is neither out of the picture nor behind the land.
struct SeenWater {
    Box3 bounds;
    float levelMetres;
    double areaSquareMetres;
};

struct FramePlan {
    Camera camera;
    double depthRangeMetres = 1;     ///< Nothing lies further along the view axis.
    double fadedPixelsPerMetre = 0;  ///< Where the forest has become the terrain's canopy.
    std::vector<TerrainPiece> terrain;
    std::vector<TerrainDraw> terrainDraws;  ///< Nearest first.
    std::vector<SeenWater> waters;
    std::vector<Cascade> cascades;
    gpu::ShadowBlock shadows{};
    PlantPlan plants;
    GrassPlan grass;
    Counters counters;
};

/// What one piece may hold. A view that needs more is planned again, coarser, and a counter says so.
struct PlanLimits {
    size_t terrainQuads = 1800;
    size_t plantQuads = 9000;
    size_t plantPages = 24000;
    size_t clumps = 200000;
};

struct PlanInput {
    const Placement& placement;
    const View& view;
    Deadline deadline;
    PlanLimits limits;
    /// The camera is under water: no horizon hides anything, and ripples blur away grass, shadow maps
    /// and one level of quality.
    bool mirrored = false;
};

/// `camera` is the view's own, or a window of it.
FramePlan planFrame(const PlanInput& input, const Camera& camera);

}  // namespace verdure
