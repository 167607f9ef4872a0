#include "render/frame/plant_quads.hpp"

#include <utility>

#include "render/core/parallel.hpp"
#include "render/plants/pattern.hpp"

namespace verdure {
namespace {

/// Undergrowth casts only into maps that are fine enough to show it.
bool casts(PlantLayer layer, const Box3& caster, const ShadowArea& area) {
    constexpr double kCoarsestFloorTexelMetres = 0.22;
    constexpr double kCoarsestScrubTexelMetres = 1.2;
    const double coarsest =
        layer == PlantLayer::Scrub ? kCoarsestScrubTexelMetres : kCoarsestFloorTexelMetres;
    return (!isUndergrowth(layer) || area.texelMetres() < coarsest) && area.isShadedBy(caster);
}

/// The share of a quad's plants that are drawn at a scale.
float shareDrawn(PlantLayer layer, double pixelsPerMetre, const SelectionRules& rules) {
    if (layer != PlantLayer::Forest && !isUndergrowth(layer)) return 1;
    const double ofFloor = layer == PlantLayer::Scrub ? rules.scrubPixelsPerMetre : rules.floorPixelsPerMetre;
    const double faded = layer == PlantLayer::Forest ? rules.fadedPixelsPerMetre : ofFloor;
    return gpu::shareDrawnSingly(static_cast<float>(pixelsPerMetre), static_cast<float>(faded));
}

/// Most of a frame's quads lie where the forest fades, so only the trees that they draw are placed. The share
/// is rounded up, so that a tile still serves when the camera has moved a little.
float shareToPlace(PlantLayer layer, float shareDrawn) {
    constexpr float kSteps = 8;
    return layer == PlantLayer::Forest ? std::max(std::ceil(kSteps * shareDrawn), 1.0F) / kSteps : 1;
}

/// From above, small trees show through the canopy's gaps, and are part of its cover.
bool showsOvertopped(const dvec3& point, const Frustum& frustum, const SelectionRules& rules) {
    constexpr double kSteepestSine = 0.45;
    const Camera& camera = frustum.camera();
    const dvec3 sight = camera.orthographic ? camera.forward : glm::normalize(point - camera.eye);
    return frustum.pixelsPerMetreAt(point) > rules.overtoppedPixelsPerMetre || -sight.z > kSteepestSine;
}

}  // namespace

void PlantQuads::add(const WorldQuad& world, PlantLayer layer, float share) {
    const auto [entry, isNew] = known_.try_emplace({world.quad, layer}, Known{quads_.size(), 0});
    if (isNew) quads_.push_back({.layer = layer, .patch = world.patch, .bounds = world.ground});
    if (share <= entry->second.share) return;
    entry->second.share = share;
    const bool withOvertopped =
        layer != PlantLayer::Forest || showsOvertopped(world.ground.centre(), frustum_, rules_);
    wanted_.push_back({entry->second.index, world.quad, {share, withOvertopped}});
}

void PlantQuads::produceWanted() {
    const std::vector<Wanted> wanted = std::exchange(wanted_, {});
    parallelFor(wanted.size(), [&](size_t each) {
        deadline_.check();
        PlantQuad& quad = quads_[wanted[each].index];
        quad.tile = plantTileOf(placement_, quad.layer, wanted[each].quad, wanted[each].portion);
        const dvec3 metresPerUnit(kPlantQuadMetres, kPlantQuadMetres, 1);
        if (!quad.tile->plants.empty())
            quad.bounds = worldBounds(
                quad.patch, {quad.tile->bounds.min / metresPerUnit, quad.tile->bounds.max / metresPerUnit});
    });
}

void PlantQuads::addSeen(const QuadSelection& selection) {
    std::vector<float> sharesOfTiles;
    for (const SelectedPlants& selected : selection.plants) {
        const float share =
            shareDrawn(selected.layer, frustum_.pixelsPerMetreAt(selected.world.ground.centre()), rules_);
        const float placed = shareToPlace(selected.layer, share);
        add(selected.world, selected.layer, placed);
        sharesOfTiles.push_back(share / placed);
        quads_.back().host = selected.host;
        quads_.back().hostQuad = selection.terrain[selected.host].world.quad;
    }
    produceWanted();
    for (size_t index = 0; index < quads_.size(); ++index) {
        PlantQuad& quad = quads_[index];
        if (!frustum_.sees(quad.bounds)) continue;
        quad.seen = std::lround(sharesOfTiles[index] * static_cast<float>(quad.tile->plants.size()));
        if (isUndergrowth(quad.layer))
            quad.seen = std::min<size_t>(
                quad.seen, countLargeEnough(*quad.tile, frustum_.mostPixelsPerMetre(quad.bounds)));
    }
}

bool PlantQuads::addCasters(const Quadtree& tree, const SunSpace& space, std::span<const ShadowArea> areas,
                            size_t maxQuads) {
    tree.descend([&](const WorldQuad& world) {
        const bool placed = tree.holdsPlacedPlants(world.quad);
        const bool edited = tree.holdsEditedPlants(world.quad);
        if (quads_.size() > maxQuads || !(placed || edited || tree.hasForest())) return false;
        const Box3 caster = space.boundsOf(world.withPlants);
        const auto shades = [&](PlantLayer layer) {
            return std::any_of(areas.begin(), areas.end(),
                               [&](const ShadowArea& area) { return casts(layer, caster, area); });
        };
        if (!shades(PlantLayer::Forest)) return false;
        if (world.quad.level < kPlantLevel) return true;
        if (tree.hasForest()) add(world, PlantLayer::Forest);
        if (tree.hasUndergrowth(world.quad) && shades(PlantLayer::Undergrowth))
            add(world, PlantLayer::Undergrowth);
        if (tree.hasScrub() && shades(PlantLayer::Scrub)) add(world, PlantLayer::Scrub);
        if (placed) add(world, PlantLayer::Placed);
        if (edited) add(world, PlantLayer::Edited);
        return false;
    });
    if (quads_.size() > maxQuads) return false;

    produceWanted();
    for (PlantQuad& quad : quads_) {
        const Box3 caster = space.boundsOf(quad.bounds);
        for (size_t index = 0; index < areas.size(); ++index)
            quad.cascades[index] = !quad.tile->plants.empty() && casts(quad.layer, caster, areas[index]);
    }
    return true;
}

size_t PlantQuads::pages() const {
    size_t pages = 0;
    for (const PlantQuad& quad : quads_) pages += pagesOf(quad);
    return pages;
}

Box3 PlantQuads::casterBounds(const SunSpace& space, size_t cascade) const {
    Box3 bounds;
    for (const PlantQuad& quad : quads_) {
        if (!quad.cascades[cascade]) continue;
        const Box3 caster = space.boundsOf(quad.bounds);
        bounds.add(caster.min);
        bounds.add(caster.max);
    }
    return bounds;
}

}  // namespace verdure
