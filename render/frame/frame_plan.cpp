#include "render/frame/frame_plan.hpp"

#include <numeric>

#include "render/core/parallel.hpp"
#include "render/frame/plant_quads.hpp"
#include "render/frame/sun_rays.hpp"

namespace verdure {
namespace {

constexpr double kCoarseningStep = 1.25;
constexpr double kSmallestPlacedPlantPixels = 0.1;
constexpr double kFadedFloorPixelsPerMetre = 2.4;
/// With the sun lower than this sine, the land's own shadow covers everything.
constexpr double kLowestCastingSun = -0.02;

/// Ripples blur a reflected skyline by more than this many times the mesh's usual error.
constexpr double kMirrorErrorGain = 1.5;

/// The edge of the far canopy stands for ragged trees, so its exact shape matters less than the ground's.
constexpr float kCanopyErrorShare = 0.5F;

Quality oneLower(Quality quality) {
    return static_cast<Quality>(std::max(static_cast<int>(quality) - 1, 0));
}

class Planner {
public:
    Planner(const PlanInput& input, const Camera& camera)
        : input_(input),
          detail_(detailOf(input.mirrored ? oneLower(input.view.quality) : input.view.quality)),
          frustum_(camera),
          horizon_(input.mirrored ? Horizon()
                                  : Horizon(input.placement.scene(), *input.view.surface, camera)),
          tree_(input.placement, *input.view.surface),
          sunSpace_(input.view.sun.direction),
          crownMetres_(tree_.hasForest() ? input.placement.stands().meanCrownMetres()
                                         : std::max(0.25 * tree_.largestPlantMetres(), 0.01)) {}

    FramePlan plan() {
        for (;;) {
            input_.deadline.check();
            const QuadSelection selection = selectQuads(tree_, frustum_, horizon_, selectionRules());
            if (selection.tooMuchTerrain) {
                ++terrainCoarsenings_;
            } else if (std::optional<FramePlan> plan =
                           selection.tooManyPlants ? std::nullopt : planSelection(selection)) {
                return std::move(*plan);
            } else {
                ++plantCoarsenings_;
            }
        }
    }

private:
    SelectionRules selectionRules() const {
        const double plantCoarsening = std::pow(kCoarseningStep, plantCoarsenings_);
        return {.quadPixels = detail_.quadPixels * std::pow(kCoarseningStep, terrainCoarsenings_),
                .fadedPixelsPerMetre = plantCoarsening * detail_.fadedCrownPixels / crownMetres_,
                .placedPixelsPerMetre = plantCoarsening * kSmallestPlacedPlantPixels / crownMetres_,
                .floorPixelsPerMetre = plantCoarsening * kFadedFloorPixelsPerMetre,
                .maxTerrainQuads = input_.limits.terrainQuads,
                .maxPlantQuads = input_.limits.plantQuads,
                // A few cells would not have the brightness of a region's whole map.
                .detailed = input_.view.clipToData ? tree_.scene().boundsGround : Box2()};
    }

    CascadeRules cascadeRules() const {
        constexpr double kNever = 1e9;
        return {.fadedPixelsPerMetre =
                    input_.mirrored ? kNever : gpu::kFadeSpan * selectionRules().fadedPixelsPerMetre,
                .texelPixels = detail_.shadowTexelPixels,
                .texelMetres = {crownMetres_ / 200, detail_.coarsestShadowTexelMetres}};
    }

    /// Empty if there are too many plants.
    std::optional<FramePlan> planSelection(const QuadSelection& selection) const {
        const double faded = selectionRules().fadedPixelsPerMetre;
        PlantQuads quads(input_.placement, input_.deadline);
        quads.addSeen(selection, frustum_, selectionRules());
        const std::vector<ShadowRegion> regions = regionsFor(selection, quads);
        if (!quads.addCasters(tree_, sunSpace_, regions, input_.limits.plantQuads) ||
            quads.pages() > input_.limits.plantPages)
            return std::nullopt;

        FramePlan plan{.camera = frustum_.camera(), .fadedPixelsPerMetre = faded};
        for (size_t index = 0; index < regions.size(); ++index)
            plan.cascades.push_back(fitCascade(regions[index], quads.casterBounds(sunSpace_, index)));
        plan.shadows = describeCascades(plan.cascades, sunSpace_, plan.camera, cascadeRules());
        plan.plants = planPlants(quads.all(), {frustum_, sunSpace_, plan.cascades}, {detail_, crownMetres_});
        planTerrain(selection, plan);
        plan.waters = watersOf(plan);
        if (!input_.mirrored) plan.grass = grassOn(selection, plan);
        count(selection, quads, plan);
        return plan;
    }

    std::vector<ShadowRegion> regionsFor(const QuadSelection& selection, const PlantQuads& quads) const {
        if (input_.mirrored || !input_.view.isShaded() || input_.view.sun.direction.z < kLowestCastingSun)
            return {};
        std::vector<Box3> receivers;
        for (const SelectedTerrain& terrain : selection.terrain) {
            if (terrain.leaf && input_.view.showGround) receivers.push_back(terrain.world.ground);
        }
        for (const PlantQuad& quad : quads.all()) {
            if (quad.seen > 0) receivers.push_back(quad.bounds);
        }
        return shadowRegions(frustum_, sunSpace_, receivers, cascadeRules());
    }

    void planTerrain(const QuadSelection& selection, FramePlan& plan) const {
        const std::vector<SelectedTerrain>& quads = selection.terrain;
        plan.terrain.resize(quads.size());
        parallelFor(quads.size(), [&](size_t index) {
            input_.deadline.check();
            const WorldQuad& world = quads[index].world;
            plan.terrain[index] = {
                world.patch, terrainTileOf(tree_.scene(), world.quad),
                sunTileOf(tree_.scene(), world.quad, sunRaysOver(tree_.scene(), input_.view, world.quad))};
        });
        for (size_t index = 0; index < quads.size(); ++index) {
            const Box3& bounds = quads[index].world.withPlants;
            plan.depthRangeMetres = std::max(plan.depthRangeMetres, 1.1 * frustum_.depthsOf(bounds).high);
            if (quads[index].leaf && input_.view.showGround)
                plan.terrainDraws.push_back(
                    {index, meshStepFor(plan.terrain[index], bounds, plan.fadedPixelsPerMetre),
                     !input_.mirrored && plan.terrain[index].tile->water.share > 0});
        }
        const auto depthOf = [&](const TerrainDraw& draw) {
            return frustum_.depthsOf(quads[draw.piece].world.ground).low;
        };
        std::stable_sort(plan.terrainDraws.begin(), plan.terrainDraws.end(),
                         [&](const TerrainDraw& a, const TerrainDraw& b) { return depthOf(a) < depthOf(b); });
    }

    std::vector<SeenWater> watersOf(const FramePlan& plan) const {
        std::vector<SeenWater> waters;
        for (const TerrainDraw& draw : plan.terrainDraws) {
            if (!draw.holdsWater) continue;
            const TerrainPiece& piece = plan.terrain[draw.piece];
            const auto& [share, level, inQuad] = piece.tile->water;
            const Box3 bounds = worldBounds(piece.patch, {{inQuad.min, level}, {inQuad.max, level}});
            if (frustum_.sees(bounds) && !horizon_.hides(bounds))
                waters.push_back({bounds, level, share * square(piece.tile->key.quad.sizeMetres())});
        }
        return waters;
    }

    GrassPlan grassOn(const QuadSelection& selection, const FramePlan& plan) const {
        std::vector<GrassHost> hosts;
        for (const TerrainDraw& draw : plan.terrainDraws) {
            const TerrainPiece& piece = plan.terrain[draw.piece];
            const double scale = frustum_.mostPixelsPerMetre(selection.terrain[draw.piece].world.withPlants);
            hosts.push_back({draw.piece, piece.patch, piece.tile.get(), static_cast<float>(scale)});
        }
        const GrassRules rules{tree_.scene(), input_.view.seed, detail_.grassFineness, input_.limits.clumps,
                               input_.deadline};
        return planGrass(hosts, frustum_, rules);
    }

    int meshStepFor(const TerrainPiece& piece, const Box3& bounds, double fadedPixelsPerMetre) const {
        const double scale = frustum_.mostPixelsPerMetre(bounds);
        const float singly =
            gpu::shareDrawnSingly(static_cast<float>(frustum_.pixelsPerMetreAt(bounds.centre())),
                                  static_cast<float>(fadedPixelsPerMetre));
        const double sagMetres = (glm::length(piece.patch.duu) + glm::length(piece.patch.dvv)) / 4;
        const auto errorMetres = [&](int step) {
            return std::max(kCanopyErrorShare * (1 - singly) * piece.tile->canopyErrorMetres[step],
                            piece.tile->groundErrorMetres[step]) +
                   sagMetres / square(gpu::kTileCells >> step);
        };
        const double allowed = detail_.meshErrorPixels * (input_.mirrored ? kMirrorErrorGain : 1);
        int step = TerrainTile::kMeshSteps - 1;
        while (step > 0 && errorMetres(step) * scale > allowed) --step;
        return step;
    }

    void count(const QuadSelection& selection, const PlantQuads& quads, FramePlan& plan) const {
        const auto total = [](const auto& items, auto sizeOf) {
            return std::transform_reduce(items.begin(), items.end(), size_t{0}, std::plus{}, sizeOf);
        };
        const PlantDraws& seen = plan.plants.seen;
        plan.counters = {
            {"terrain_quads", plan.terrainDraws.size()},
            {"quads_outside_frustum", selection.outsideFrustum},
            {"quads_below_horizon", selection.belowHorizon},
            {"plant_quads", quads.all().size()},
            {"plants", total(quads.all(), [](const PlantQuad& quad) { return quad.seen; })},
            {"plants_tested_as_meshes",
             total(plan.plants.meshes.candidates, std::mem_fn(&gpu::MeshCandidates::seen))},
            {"plants_tested_as_cards", total(seen.cards, [](const PlantRun& run) { return run.count; })},
            {"plants_tested_as_splats", total(seen.splats, [](const PlantRun& run) { return run.count; })},
            {"shadow_casters",
             total(quads.all(),
                   [](const PlantQuad& quad) { return quad.cascades.any() ? quad.tile->plants.size() : 0; })},
            {"grass_clumps", plan.grass.clumps.size()},
            {"grass_clumps_as_blades", plan.grass.asBlades},
            {"grass_coarsenings", plan.grass.coarsenings},
            {"shadow_cascades", plan.cascades.size()},
            {"terrain_coarsenings", terrainCoarsenings_},
            {"plant_coarsenings", plantCoarsenings_}};
    }

    const PlanInput& input_;
    Detail detail_;
    Frustum frustum_;
    Horizon horizon_;
    Quadtree tree_;
    SunSpace sunSpace_;
    double crownMetres_;
    size_t terrainCoarsenings_ = 0;
    size_t plantCoarsenings_ = 0;
};

}  // namespace

FramePlan planFrame(const PlanInput& input, const Camera& camera) {
    return Planner(input, camera).plan();
}

}  // namespace verdure
