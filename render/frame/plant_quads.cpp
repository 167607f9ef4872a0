#include "render/frame/plant_quads.hpp"

#include "render/core/parallel.hpp"
#include "render/plants/pattern.hpp"

namespace verdure {
namespace {

/// Undergrowth casts only into maps that are fine enough to show it.
bool casts(PlantLayer layer, const Box3& caster, const ShadowRegion& region) {
    constexpr double kCoarsestFloorTexelMetres = 0.22;
    constexpr double kCoarsestScrubTexelMetres = 1.2;
    const double coarsest =
        layer == PlantLayer::Scrub ? kCoarsestScrubTexelMetres : kCoarsestFloorTexelMetres;
    return (!isUndergrowth(layer) || region.texelMetres() < coarsest) && region.isShadedBy(caster);
}

/// The share of a quad's plants that are drawn at a scale.
float shareDrawn(PlantLayer layer, double pixelsPerMetre, const SelectionRules& rules) {
    if (layer != PlantLayer::Forest && !isUndergrowth(layer)) return 1;
    const double ofFloor = layer == PlantLayer::Scrub ? rules.scrubPixelsPerMetre : rules.floorPixelsPerMetre;
    const double faded = layer == PlantLayer::Forest ? rules.fadedPixelsPerMetre : ofFloor;
    return gpu::shareDrawnSingly(static_cast<float>(pixelsPerMetre), static_cast<float>(faded));
}

}  // namespace

void PlantQuads::add(const WorldQuad& world, PlantLayer layer) {
    if (!known_.emplace(world.quad, layer).second) return;
    quads_.push_back({.layer = layer, .patch = world.patch, .bounds = world.ground});
    addresses_.push_back(world.quad);
}

void PlantQuads::produceFrom(size_t first) {
    parallelFor(quads_.size() - first, [&](size_t offset) {
        deadline_.check();
        PlantQuad& quad = quads_[first + offset];
        quad.tile = plantTileOf(placement_, quad.layer, addresses_[first + offset]);
        const dvec3 metresPerUnit(kPlantQuadMetres, kPlantQuadMetres, 1);
        if (!quad.tile->plants.empty())
            quad.bounds = worldBounds(
                quad.patch, {quad.tile->bounds.min / metresPerUnit, quad.tile->bounds.max / metresPerUnit});
    });
}

void PlantQuads::addSeen(const QuadSelection& selection, const Frustum& frustum,
                         const SelectionRules& rules) {
    for (const SelectedPlants& selected : selection.plants) {
        add(selected.world, selected.layer);
        quads_.back().host = selected.host;
        quads_.back().hostQuad = selection.terrain[selected.host].world.quad;
    }
    produceFrom(0);
    for (PlantQuad& quad : quads_) {
        if (!frustum.sees(quad.bounds)) continue;
        const float share = shareDrawn(quad.layer, frustum.pixelsPerMetreAt(quad.bounds.centre()), rules);
        quad.seen = std::lround(share * static_cast<float>(quad.tile->plants.size()));
        if (isUndergrowth(quad.layer))
            quad.seen = std::min<size_t>(
                quad.seen, countLargeEnough(*quad.tile, frustum.mostPixelsPerMetre(quad.bounds)));
    }
}

bool PlantQuads::addCasters(const Quadtree& tree, const SunSpace& space,
                            std::span<const ShadowRegion> regions, size_t maxQuads) {
    const size_t seen = quads_.size();
    tree.descend([&](const WorldQuad& world) {
        const bool placed = tree.holdsPlacedPlants(world.quad);
        const bool edited = tree.holdsEditedPlants(world.quad);
        if (quads_.size() > maxQuads || !(placed || edited || tree.hasForest())) return false;
        const Box3 caster = space.boundsOf(world.withPlants);
        const auto shades = [&](PlantLayer layer) {
            return std::any_of(regions.begin(), regions.end(),
                               [&](const ShadowRegion& region) { return casts(layer, caster, region); });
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

    produceFrom(seen);
    for (PlantQuad& quad : quads_) {
        const Box3 caster = space.boundsOf(quad.bounds);
        for (size_t index = 0; index < regions.size(); ++index)
            quad.cascades[index] = !quad.tile->plants.empty() && casts(quad.layer, caster, regions[index]);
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
