// Which plants each raster pass draws, at what level of detail, and in what order.
#pragma once

#include <bitset>

#include "render/frame/cascades.hpp"
#include "render/frame/detail.hpp"
#include "render/frame/model_index.hpp"
#include "render/frame/quad_selection.hpp"
#include "render/plants/plant_producer.hpp"
#include "shaders/mesh_choice.h"
#include "shaders/records.h"

namespace verdure {

/// A quad of plants that the camera sees, or that casts into a cascade, or both.
struct PlantQuad {
    std::shared_ptr<const PlantTile> tile;
    PlantLayer layer;
    SurfacePatch patch;
    Box3 bounds;
    size_t seen = 0;  ///< How many of its plants the camera draws: the first so many.
    size_t host = 0;
    Quad hostQuad;
    std::bitset<gpu::kMaxCascades> cascades;
};

/// Consecutive instances.
struct PlantRun {
    uint32_t first;
    uint32_t count;
};

size_t plantsIn(const std::vector<PlantRun>& runs);

/// All lists run from the viewer outwards. The camera's cards and splats overlap where the level changes.
struct PlantDraws {
    std::vector<PlantRun> cards;
    std::vector<PlantRun> splats;
};

/// One page's worth of a tile.
struct PageSource {
    std::shared_ptr<const PlantTile> tile;
    int part;
    PlantLayer layer;
};

/// What the device chooses meshes from, and by what rules.
struct MeshPlan {
    std::vector<gpu::MeshCandidates> candidates;
    std::array<float, kMeshLevels> levelPixels{};  ///< See Detail.
    vec2 casterPixels{0};
    mat4 sunFromWorld{1};  ///< See MeshChoiceBlock.
    size_t limit = 0;      ///< See PlanLimits.
    uint32_t sizeClassesThatFit = gpu::kSizeClasses;
    /// The largest size class in which each variant occurs, so that its mesh can be baked ahead.
    std::map<Variant, uint32_t> sizeClassOfVariant;
};

struct PlantPlan {
    std::vector<gpu::PlantPage> pages;  ///< Their slots are for the storage to fill in.
    std::vector<PageSource> sources;    ///< For each page.
    std::set<Variant> variants;
    MeshPlan meshes;
    PlantDraws seen;
    std::vector<PlantDraws> casters;  ///< For each cascade.
};

struct PlantViewers {
    const Frustum& frustum;
    const SunSpace& sunSpace;
    std::span<const Cascade> cascades;
};

struct PlantRules {
    const Detail& detail;
    double crownMetres;  ///< Of a typical tree of the forest.
    size_t mostMeshes;
    std::span<const Species> species;
};

size_t pagesOf(const PlantQuad& quad);
PlantPlan planPlants(std::span<const PlantQuad> quads, const PlantViewers& viewers, const PlantRules& rules);

}  // namespace verdure
