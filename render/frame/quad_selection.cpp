#include "render/frame/quad_selection.hpp"

#include "render/plants/pattern.hpp"

namespace verdure {
namespace {

/// Level land has no horizon of its own, so it is drawn until the air has all but hidden it.
double reachMetres(const Camera& camera) {
    return std::max(300e3, 60 * camera.eye.z);
}

/// Whether all of a quad lies behind the globe.
bool isPastLimb(const WorldQuad& world, const Frustum& frustum) {
    constexpr double kBelowAllLandMetres = 450;
    const double radius = 1 / world.patch.curvature;
    const auto metresToLimb = [&](double altitudeMetres) {
        return std::sqrt(square(radius + std::abs(altitudeMetres)) - square(radius - kBelowAllLandMetres));
    };
    const Camera& camera = frustum.camera();
    if (!camera.orthographic)
        return world.withPlants.distanceTo(camera.eye) >
               metresToLimb(camera.eye.z) + metresToLimb(world.topMetres);
    const double centreDepth = camera.project({world.patch.summit, -radius}).z;
    return frustum.depthsOf(world.withPlants).low > centreDepth + metresToLimb(world.topMetres);
}

class Selector {
public:
    Selector(const Quadtree& tree, const Frustum& frustum, const Horizon& horizon,
             const SelectionRules& rules)
        : tree_(tree), frustum_(frustum), horizon_(horizon), rules_(rules) {}

    bool visit(const WorldQuad& world) {
        if (selection.tooMuchTerrain || selection.tooManyPlants || !isVisible(world)) return false;
        const bool splits = !liesInLastLeaf(world.quad) && selectTerrain(world);
        const double scale = frustum_.mostPixelsPerMetre(world.withPlants);
        const bool forest = tree_.hasForest() && scale > rules_.fadedPixelsPerMetre;
        const bool floor = scale > rules_.floorPixelsPerMetre && tree_.hasUndergrowth(world.quad);
        const bool scrub = scale > rules_.scrubPixelsPerMetre && tree_.hasScrub();
        const bool placed = tree_.holdsPlacedPlants(world.quad) && scale > rules_.placedPixelsPerMetre;
        const bool edited = scale > rules_.placedPixelsPerMetre && tree_.holdsEditedPlants(world.quad);
        if (world.quad.level == kPlantLevel) {
            if (forest) selectPlants(world, PlantLayer::Forest);
            if (floor) selectPlants(world, PlantLayer::Undergrowth);
            if (scrub) selectPlants(world, PlantLayer::Scrub);
            if (placed) selectPlants(world, PlantLayer::Placed);
            if (edited) selectPlants(world, PlantLayer::Edited);
        }
        return splits || (world.quad.level < kPlantLevel && (forest || floor || scrub || placed || edited));
    }

    QuadSelection selection;

private:
    bool isVisible(const WorldQuad& world) {
        const Box3& box = world.withPlants;
        const bool curved = world.patch.curvature > 0;
        const Camera& camera = frustum_.camera();
        const double distance = camera.orthographic ? frustum_.depthsOf(box).low : box.distanceTo(camera.eye);
        if ((!curved && distance > reachMetres(camera)) || !frustum_.sees(box)) {
            ++selection.outsideFrustum;
            return false;
        }
        const bool hidden = (curved && isPastLimb(world, frustum_)) || horizon_.hides(box);
        selection.belowHorizon += hidden ? 1 : 0;
        return !hidden;
    }

    /// The descent is depth first, so a leaf's descendants come straight after it.
    bool liesInLastLeaf(const Quad& quad) const {
        if (selection.terrain.empty() || !selection.terrain.back().leaf) return false;
        const Quad& leaf = selection.terrain.back().world.quad;
        return quad.level > leaf.level && quad.ancestor(leaf.level) == leaf;
    }

    /// A plain near the horizon is a sliver on the screen, with far more rows of cells than of pixels.
    double weightOfSliver(const WorldQuad& world) const {
        const Camera& camera = frustum_.camera();
        if (camera.orthographic) return 1;
        const Box3& box = world.ground;
        const double thickness =
            box.size().z / world.patch.lengthMetres() +
            std::abs(camera.eye.z - box.centre().z) / std::max(box.distanceTo(camera.eye), 1.0);
        return glm::clamp(std::sqrt(thickness / 0.45), 0.5, 1.0);
    }

    bool blursDetailedArea(const Quad& quad, double pixelsPerMetre) const {
        constexpr double kLeastPixels = 8;
        return !rules_.detailed.empty() && quad.box().overlaps(rules_.detailed) &&
               quad.sizeMetres() >
                   std::max(glm::length(rules_.detailed.size()) / 2, kLeastPixels / pixelsPerMetre);
    }

    /// Returns whether the quad is too large on the screen to be a leaf.
    bool selectTerrain(const WorldQuad& world) {
        constexpr double kPatchErrorShare = 1.0 / 600;  // Of a quad: about a third of a pixel.
        const double scale = frustum_.mostPixelsPerMetre(world.ground);
        const double metres = std::max(world.patch.lengthMetres() * weightOfSliver(world),
                                       world.patch.errorMetres / kPatchErrorShare);
        const bool needsSkyTiles =
            world.quad.level < kPlantLevel &&
            frustum_.mostPixelsPerMetre(world.withPlants) > rules_.plantLevelPixelsPerMetre();
        const bool splits =
            world.quad.level < Quad::kFinestTerrainLevel &&
            (metres * scale > rules_.quadPixels || needsSkyTiles || blursDetailedArea(world.quad, scale));
        if (!splits || world.quad.level == kPlantLevel) selection.terrain.push_back({world, !splits});
        selection.tooMuchTerrain = selection.terrain.size() > rules_.maxTerrainQuads;
        return splits;
    }

    void selectPlants(const WorldQuad& world, PlantLayer layer) {
        selection.plants.push_back({world, layer, selection.terrain.size() - 1});
        selection.tooManyPlants = selection.plants.size() > rules_.maxPlantQuads;
    }

    const Quadtree& tree_;
    const Frustum& frustum_;
    const Horizon& horizon_;
    const SelectionRules& rules_;
};

}  // namespace

QuadSelection selectQuads(const Quadtree& tree, const Frustum& frustum, const Horizon& horizon,
                          const SelectionRules& rules,
                          const std::function<void(const WorldQuad&)>& onTerrain) {
    Selector selector(tree, frustum, horizon, rules);
    tree.descend([&](const WorldQuad& world) {
        const size_t before = selector.selection.terrain.size();
        const bool descends = selector.visit(world);
        if (selector.selection.terrain.size() > before) onTerrain(world);
        return descends;
    });
    return std::move(selector.selection);
}

}  // namespace verdure
