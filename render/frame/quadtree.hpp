#pragma once

#include <functional>
#include <set>

#include "render/geo/surface.hpp"
#include "render/plants/chronicle.hpp"
#include "render/terrain/terrain_producer.hpp"

namespace verdure {

/// A quad as it lies in the world.
struct WorldQuad {
    Quad quad;
    SurfacePatch patch;
    Box3 ground;
    Box3 withPlants;   ///< Holds any plant that could stand on it.
    double topMetres;  ///< Above the sea: no land or plant of it is higher.
};

/// A scene's quads under one surface.
class Quadtree {
public:
    Quadtree(const Placement& placement, const Surface& surface);

    /// Visits quads from the top down, and the children of those for which `visit` returns true.
    void descend(const std::function<bool(const WorldQuad&)>& visit) const;

    const Scene& scene() const { return scene_; }
    const Surface& surface() const { return surface_; }
    bool hasForest() const { return !scene_.file.forest.species.empty(); }
    bool hasUndergrowth(const Quad& quad) const {
        return scene_.firstFloorSpecies || mayHoldRemains(scene_, quad);
    }
    bool hasScrub() const { return scene_.firstFloorSpecies.has_value(); }
    bool holdsEditedPlants(const Quad& quad) const {
        return editsAddPlants(scene_, PlantLayer::Edited, quad);
    }
    bool holdsPlacedPlants(const Quad& quad) const { return abovePlacedPlants_.contains(quad); }
    /// No plant is taller, or reaches further from its foot.
    double largestPlantMetres() const { return largestPlantMetres_; }

private:
    /// `shiftMetres` picks a copy of a world that repeats.
    void descend(const Quad& quad, double shiftMetres,
                 const std::function<bool(const WorldQuad&)>& visit) const;
    WorldQuad place(const Quad& quad, double shiftMetres) const;

    const Scene& scene_;
    const Surface& surface_;
    std::set<Quad> abovePlacedPlants_;
    double largestPlantMetres_ = 0;
};

/// The world's box around one given in a patch's (u, v) and in metres above the sea.
Box3 worldBounds(const SurfacePatch& patch, const Box3& inPatch);

}  // namespace verdure
