// Everything that one piece of a picture draws, as plain data. Planning needs no OpenGL.
#pragma once

#include "render/core/deadline.hpp"
#include "render/frame/frame.hpp"
#include "render/frame/grass_plan.hpp"
#include "render/frame/plant_plan.hpp"
#include "render/plants/contact_tile.hpp"
#include "render/plants/sky_tile.hpp"
#include "render/view/view.hpp"

namespace verdure {

struct PlannedQuad {
    SurfacePatch patch;
    std::shared_ptr<const TerrainTile> tile;
    std::shared_ptr<const SunTile> sunTile;
    /// Only the quads of plants have one. It serves the finer quads within them too.
    std::shared_ptr<const SkyTile> skyTile;
    std::shared_ptr<const ContactTile> contactTile;  ///< Only those finer quads have one.
};

struct TerrainDraw {
    size_t terrainIndex;
    int meshStep;     ///< Its mesh takes every 2^meshStep-th sample of the tile.
    bool holdsWater;  ///< Never in a reflection, where it would shine at the shore.
};

/// The water of one quad, where it is neither out of the picture nor behind the land.
struct SeenWater {
    Quad quad;
    Box3 bounds;
    float levelMetres;
    double areaSquareMetres;
};

/// How many steps coarser than its quality a plan is, so as to fit its limits.
struct Coarsening {
    size_t terrain = 0;
    size_t plants = 0;
    size_t grass = 0;
    bool operator==(const Coarsening&) const = default;
};

struct FramePlan {
    Camera camera;
    Coarsening coarsening;
    double depthRangeMetres = 1;     ///< Nothing lies further along the view axis.
    double fadedPixelsPerMetre = 0;  ///< Where the forest has become the terrain's canopy.
    double skyPixelsPerMetre = 0;    ///< See gpu::LandBlock.
    float skyLayerMetres = 1;
    std::vector<PlannedQuad> terrain;
    std::vector<TerrainDraw> terrainDraws;  ///< Nearest first.
    std::vector<SeenWater> waters;
    std::vector<Cascade> cascades;
    gpu::ShadowBlock shadows{};
    PlantPlan plants;
    GrassPlan grass;
    Counters counters;

    size_t bytes() const;
    /// What the tiles hold that this plan keeps in the caches.
    size_t tileBytes() const;
};

/// What one piece may hold. A view that needs more is planned coarser, and a counter says so.
struct PlanLimits {
    size_t terrainQuads = 1800;
    size_t plantQuads = 9000;
    size_t plantPages = 24000;
    size_t clumps = 200000;
    size_t meshes = 6000;       ///< Past this many, the smallest plants stay cards.
    size_t bladeClumps = 1200;  ///< Past this many, the farthest clumps stay cards.

    /// The figures above are for llvmpipe's pieces. A larger piece may hold more.
    static PlanLimits forPiece(ivec2 sizePixels);
};

/// All that planning knows of a view. Plans are cached under a digest of these members.
struct PlanView {
    std::shared_ptr<const Surface> surface;
    Camera camera;  ///< The view's own, or a window of it.
    dvec3 toSun;
    float leaflessShare;
    Quality quality;
    bool shaded;
    bool showGround;
    bool clipToData;
    /// The camera is under water. No horizon then hides anything, and ripples blur away the grass, the shadow
    /// maps and one level of quality.
    bool mirrored;
    PlanLimits limits;
    bool shadesAir = false;    ///< The nearby air shows shafts of light, so it needs shadow maps too.
    double meshErrorGain = 1;  ///< The terrain's mesh may stray this many times as far as the quality allows.

    static PlanView of(const View& view, const PlanLimits& limits);
};

/// The plan is at least as coarse as `least`, and coarser if the limits need that. All threads share one
/// cache of plans, so a view that several ask for at once is planned once.
std::shared_ptr<const FramePlan> planOf(const Placement& placement, const PlanView& view,
                                        const Coarsening& least = {}, const Deadline& deadline = {});

}  // namespace verdure
