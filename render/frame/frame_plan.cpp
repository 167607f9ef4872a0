#include "render/frame/frame_plan.hpp"

#include <deque>
#include <numeric>

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/frame/pieces.hpp"
#include "render/frame/plant_quads.hpp"
#include "render/frame/sun_rays.hpp"
#include "render/plants/pattern.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

constexpr double kCoarseningStep = 1.25;
constexpr double kSmallestPlacedPlantPixels = 0.1;
constexpr double kFadedFloorPixelsPerMetre = 2.76;
constexpr double kFadedScrubPixelsPerMetre = 0.63;
/// At `standard`, overtopped trees are left out where the mean crown is five pixels wide. That changes a
/// forest's brightness by under 0.5% while it is in leaf, but by 3% once they show through bare crowns.
constexpr double kOvertoppedOverSplatScale = 2;
constexpr float kMostLeaflessOverOvertopped = 0.1F;
/// The shadow maps end a little before the forest starts to fade.
constexpr double kShadowsOverFadedScale = 1.09 * gpu::kFadeSpan;
/// With the sun lower than this sine, the land's own shadow covers everything.
constexpr double kLowestCastingSun = -0.02;

/// The edge of the far canopy stands for ragged trees, so its exact shape matters less than the ground's.
constexpr float kCanopyErrorShare = 0.5F;

Quality oneLower(Quality quality) {
    return static_cast<Quality>(std::max(static_cast<int>(quality) - 1, 0));
}

/// Has the pool make the terrain's tiles while this thread walks the quadtree, which only one can do.
class PlannedQuads {
public:
    PlannedQuads(const Scene& scene, const PlanView& view, const Deadline& deadline)
        : scene_(scene), view_(view), deadline_(deadline) {}

    void add(const WorldQuad& world) {
        backlog_.add([this, quad = world.quad, planned = &planned_.emplace_back(PlannedQuad{world.patch})] {
            deadline_.check();
            planned->tile = terrainTileOf(scene_, quad);
            // Ground that is not drawn must not shade the buried foot of a trunk.
            const auto rays =
                view_.showGround ? sunRaysOver(scene_, *view_.surface, view_.toSun, quad) : std::nullopt;
            planned->sunTile = sunTileOf(scene_, quad, rays);
        });
    }

    std::vector<PlannedQuad> finish() {
        backlog_.finish();
        return {planned_.begin(), planned_.end()};
    }

private:
    const Scene& scene_;
    const PlanView& view_;
    const Deadline& deadline_;
    std::deque<PlannedQuad> planned_;
    Backlog backlog_;
};

class Planner {
public:
    Planner(const Placement& placement, const PlanView& view, const Coarsening& least,
            const Deadline& deadline)
        : placement_(placement),
          view_(view),
          deadline_(deadline),
          coarsening_(least),
          detail_(detailOf(view.mirrored ? oneLower(view.quality) : view.quality)),
          frustum_(view.camera),
          horizon_(view.mirrored ? Horizon() : Horizon(placement.scene(), *view.surface, view.camera)),
          tree_(placement, *view.surface),
          sunSpace_(view.toSun),
          crownMetres_(tree_.hasForest() ? placement.stands().meanCrownMetres()
                                         : std::max(0.25 * tree_.largestPlantMetres(), 0.01)) {}

    FramePlan plan() {
        for (;;) {
            deadline_.check();
            PlannedQuads terrain(tree_.scene(), view_, deadline_);
            const QuadSelection selection = selectQuads(tree_, frustum_, horizon_, selectionRules(),
                                                        [&](const WorldQuad& world) { terrain.add(world); });
            if (selection.tooMuchTerrain) {
                ++coarsening_.terrain;
            } else if (std::optional<FramePlan> plan =
                           selection.tooManyPlants ? std::nullopt : planSelection(selection, terrain)) {
                return std::move(*plan);
            } else {
                ++coarsening_.plants;
            }
        }
    }

private:
    SelectionRules selectionRules() const {
        const double plantCoarsening = std::pow(kCoarseningStep, coarsening_.plants);
        return {.quadPixels = detail_.quadPixels * std::pow(kCoarseningStep, coarsening_.terrain),
                .fadedPixelsPerMetre = plantCoarsening * detail_.fadedCrownPixels / crownMetres_,
                .placedPixelsPerMetre = plantCoarsening * kSmallestPlacedPlantPixels / crownMetres_,
                .floorPixelsPerMetre = plantCoarsening * kFadedFloorPixelsPerMetre,
                .scrubPixelsPerMetre = plantCoarsening * kFadedScrubPixelsPerMetre,
                .overtoppedPixelsPerMetre =
                    view_.leaflessShare > kMostLeaflessOverOvertopped
                        ? 0
                        : kOvertoppedOverSplatScale * detail_.splatCrownPixels / crownMetres_,
                .maxTerrainQuads = view_.limits.terrainQuads,
                .maxPlantQuads = view_.limits.plantQuads,
                // A few cells would not have the brightness of an area's whole map.
                .detailed = view_.clipToData ? tree_.scene().boundsGround : Box2()};
    }

    CascadeRules cascadeRules() const {
        constexpr double kNever = 1e9;
        return {.fadedPixelsPerMetre =
                    view_.mirrored ? kNever : kShadowsOverFadedScale * selectionRules().fadedPixelsPerMetre,
                .texelPixels = detail_.shadowTexelPixels,
                .texelMetres = {crownMetres_ / 200, detail_.coarsestShadowTexelMetres}};
    }

    /// Empty if there are too many plants.
    std::optional<FramePlan> planSelection(const QuadSelection& selection, PlannedQuads& terrain) const {
        const double faded = selectionRules().fadedPixelsPerMetre;
        PlantQuads quads(placement_, frustum_, selectionRules(), deadline_);
        quads.addSeen(selection);
        const std::vector<ShadowArea> areas = shadowAreasFor(selection, quads);
        if (!quads.addCasters(tree_, sunSpace_, areas, view_.limits.plantQuads) ||
            quads.pages() > view_.limits.plantPages)
            return std::nullopt;

        FramePlan plan{.camera = frustum_.camera(), .coarsening = coarsening_, .fadedPixelsPerMetre = faded};
        for (size_t index = 0; index < areas.size(); ++index)
            plan.cascades.push_back(fitCascade(areas[index], quads.casterBounds(sunSpace_, index)));
        plan.shadows = describeCascades(plan.cascades, sunSpace_, plan.camera, cascadeRules());
        plan.plants = planPlants(quads.all(), {frustum_, sunSpace_, plan.cascades},
                                 {detail_, crownMetres_, view_.limits.meshes, tree_.scene().species});
        plan.terrain = terrain.finish();
        planTerrain(selection, plan);
        planSkyTiles(plan);
        plan.waters = watersOf(plan);
        if (!view_.mirrored) plan.grass = grassOn(selection, plan);
        plan.coarsening.grass = plan.grass.coarsenings;
        count(selection, quads, plan);
        return plan;
    }

    std::vector<ShadowArea> shadowAreasFor(const QuadSelection& selection, const PlantQuads& quads) const {
        if (view_.mirrored || !view_.shaded || view_.toSun.z < kLowestCastingSun) return {};
        std::vector<Box3> receivers;
        // A large quad may be mostly hidden, so the forest's smaller quads stand for its ground.
        for (const SelectedTerrain& terrain : selection.terrain) {
            if (terrain.leaf && view_.showGround && !tree_.hasForest())
                receivers.push_back(terrain.world.ground);
        }
        for (size_t index = 0; index < selection.plants.size(); ++index) {
            const PlantQuad& quad = quads.all()[index];
            Box3 receiver = quad.seen > 0 ? quad.bounds : Box3();
            if (quad.layer == PlantLayer::Forest && view_.showGround) {
                receiver.add(selection.plants[index].world.ground.min);
                receiver.add(selection.plants[index].world.ground.max);
            }
            if (!receiver.empty()) receivers.push_back(receiver);
        }
        // A cascade ends at a depth, but towards the picture's corners its shadows have faded before that.
        std::erase_if(receivers, [&](const Box3& receiver) {
            return frustum_.mostPixelsPerMetre(receiver) < cascadeRules().fadedPixelsPerMetre;
        });
        if (view_.shadesAir) {
            const dvec3 reach(gpu::kShaftMetres);
            receivers.push_back({view_.camera.eye - reach, view_.camera.eye + reach});
        }
        return shadowAreas(frustum_, sunSpace_, receivers, cascadeRules());
    }

    void planTerrain(const QuadSelection& selection, FramePlan& plan) const {
        const std::vector<SelectedTerrain>& quads = selection.terrain;
        for (size_t index = 0; index < quads.size(); ++index) {
            const Box3& bounds = quads[index].world.withPlants;
            plan.depthRangeMetres = std::max(plan.depthRangeMetres, 1.1 * frustum_.depthsOf(bounds).high);
            if (quads[index].leaf && view_.showGround)
                plan.terrainDraws.push_back(
                    {index, meshStepFor(plan.terrain[index], bounds, plan.fadedPixelsPerMetre),
                     !view_.mirrored && plan.terrain[index].tile->water.share > 0});
        }
        const auto depthOf = [&](const TerrainDraw& draw) {
            return frustum_.depthsOf(quads[draw.terrainIndex].world.ground).low;
        };
        std::stable_sort(plan.terrainDraws.begin(), plan.terrainDraws.end(),
                         [&](const TerrainDraw& a, const TerrainDraw& b) { return depthOf(a) < depthOf(b); });
    }

    void planSkyTiles(FramePlan& plan) const {
        constexpr float kTopOverStandHeight = 1.3F;
        const float topMetres = tree_.hasForest()
                                    ? kTopOverStandHeight * placement_.stands().canopy().heightMetres
                                    : static_cast<float>(tree_.largestPlantMetres());
        plan.skyPixelsPerMetre = selectionRules().plantLevelPixelsPerMetre();
        if (view_.mirrored || !view_.shaded || topMetres == 0) return;
        plan.skyLayerMetres = topMetres / gpu::kSkyLayers;
        parallelFor(plan.terrain.size(), [&](size_t index) {
            deadline_.check();
            PlannedQuad& planned = plan.terrain[index];
            const Quad& quad = planned.tile->key.quad;
            if (quad.level == kPlantLevel)
                planned.skyTile = skyTileOf(placement_, quad, {plan.skyLayerMetres, view_.leaflessShare});
            if (quad.level > kPlantLevel) planned.contactTile = contactTileOf(placement_, quad);
        });
    }

    std::vector<SeenWater> watersOf(const FramePlan& plan) const {
        std::vector<SeenWater> waters;
        for (const TerrainDraw& draw : plan.terrainDraws) {
            if (!draw.holdsWater) continue;
            const PlannedQuad& planned = plan.terrain[draw.terrainIndex];
            const auto& [share, level, inQuad] = planned.tile->water;
            const Box3 bounds = worldBounds(planned.patch, {{inQuad.min, level}, {inQuad.max, level}});
            if (frustum_.sees(bounds) && !horizon_.hides(bounds))
                waters.push_back({planned.tile->key.quad, bounds, level,
                                  share * square(planned.tile->key.quad.sizeMetres())});
        }
        return waters;
    }

    GrassPlan grassOn(const QuadSelection& selection, const FramePlan& plan) const {
        std::vector<GrassHost> hosts;
        for (const TerrainDraw& draw : plan.terrainDraws) {
            const PlannedQuad& planned = plan.terrain[draw.terrainIndex];
            const double scale =
                frustum_.mostPixelsPerMetre(selection.terrain[draw.terrainIndex].world.withPlants);
            hosts.push_back(
                {draw.terrainIndex, planned.patch, planned.tile.get(), static_cast<float>(scale)});
        }
        const GrassRules rules{tree_.scene(),       placement_.seed(), detail_.grassFineness,
                               view_.limits.clumps, coarsening_.grass, deadline_};
        return planGrass(hosts, frustum_, rules);
    }

    int meshStepFor(const PlannedQuad& planned, const Box3& bounds, double fadedPixelsPerMetre) const {
        const double scale = frustum_.mostPixelsPerMetre(bounds);
        const float singly =
            gpu::shareDrawnSingly(static_cast<float>(frustum_.pixelsPerMetreAt(bounds.centre())),
                                  static_cast<float>(fadedPixelsPerMetre));
        const double sagMetres = (glm::length(planned.patch.duu) + glm::length(planned.patch.dvv)) / 4;
        const auto errorMetres = [&](int step) {
            return std::max(kCanopyErrorShare * (1 - singly) * planned.tile->canopyErrorMetres[step],
                            planned.tile->groundErrorMetres[step]) +
                   sagMetres / square(gpu::kTileCells >> step);
        };
        const double allowed = detail_.meshErrorPixels * view_.meshErrorGain;
        int step = TerrainTile::kMeshSteps - 1;
        while (step > 0 && errorMetres(step) * scale > allowed) --step;
        return step;
    }

    static void count(const QuadSelection& selection, const PlantQuads& quads, FramePlan& plan) {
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
            {"plants_tested_as_cards", plantsIn(seen.cards)},
            {"plants_tested_as_splats", plantsIn(seen.splats)},
            {"shadow_casters",
             total(quads.all(),
                   [](const PlantQuad& quad) { return quad.cascades.any() ? quad.tile->plants.size() : 0; })},
            {"grass_clumps", plan.grass.clumps.size()},
            {"shadow_cascades", plan.cascades.size()}};
    }

    const Placement& placement_;
    const PlanView& view_;
    const Deadline& deadline_;
    Coarsening coarsening_;
    Detail detail_;
    Frustum frustum_;
    Horizon horizon_;
    Quadtree tree_;
    SunSpace sunSpace_;
    double crownMetres_;
};

uint64_t digestOf(const Placement& placement, const PlanView& view, const Coarsening& least) {
    const auto& [surface, camera, toSun, leaflessShare, quality, shaded, showGround, clipToData, mirrored,
                 limits, shadesAir, meshErrorGain] = view;
    const auto& [eye, right, up, forward, orthographic, pixelScale, sizePixels, principalPoint] = camera;
    return hashValues(editedRevision(placement.scene()), placement.seed(), least, surface->identity(), eye,
                      right, up, forward, orthographic, pixelScale, sizePixels, principalPoint, toSun,
                      leaflessShare, quality, shaded, showGround, clipToData, mirrored, limits, shadesAir,
                      meshErrorGain);
}

template <typename... Items>
size_t bytesOf(const std::vector<Items>&... lists) {
    return ((lists.capacity() * sizeof(Items)) + ...);
}

}  // namespace

size_t FramePlan::bytes() const {
    size_t total =
        bytesOf(terrain, terrainDraws, waters, plants.pages, plants.sources, plants.meshes.candidates,
                plants.seen.cards, plants.seen.splats, grass.clumps, grass.bladePixelsPerMetre);
    for (const PlantDraws& casters : plants.casters) total += bytesOf(casters.cards, casters.splats);
    return total;
}

size_t FramePlan::tileBytes() const {
    size_t total = 0;
    for (const PlannedQuad& planned : terrain)
        total += planned.tile->bytes() + planned.sunTile->bytes() +
                 (planned.skyTile ? planned.skyTile->bytes() : 0);
    for (const PageSource& page : plants.sources) total += page.part == 0 ? page.tile->bytes() : 0;
    return total;
}

PlanLimits PlanLimits::forPiece(ivec2 sizePixels) {
    // OpenGL promises 2,048 layers in a texture, and 128 MiB in the buffer of instances.
    constexpr size_t kMostTerrainQuads = 2048;
    constexpr size_t kMostPages = 32000;
    const double growth =
        std::max(1.0, 1.0 * sizePixels.x * sizePixels.y / (kSmallPiecePixels.x * kSmallPiecePixels.y));
    const auto grown = [&](size_t limit) { return static_cast<size_t>(growth * static_cast<double>(limit)); };
    const PlanLimits usual;
    return {std::min(grown(usual.terrainQuads), kMostTerrainQuads),
            grown(usual.plantQuads),
            std::min(grown(usual.plantPages), kMostPages),
            grown(usual.clumps),
            grown(usual.meshes),
            grown(usual.bladeClumps)};
}

PlanView PlanView::of(const View& view, const PlanLimits& limits) {
    return {view.surface, view.camera,     view.sun.direction, view.season.leafless,
            view.quality, view.isShaded(), view.showGround,    view.clipToData,
            false,        limits};
}

std::shared_ptr<const FramePlan> planOf(const Placement& placement, const PlanView& view,
                                        const Coarsening& least, const Deadline& deadline) {
    static Cache<uint64_t, FramePlan> cache("plans");
    return cache.get(
        digestOf(placement, view, least), [&] { return Planner(placement, view, least, deadline).plan(); },
        deadline);
}

}  // namespace verdure
