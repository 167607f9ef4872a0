// Rock as geometry: the gullies, cliffs and jointed blocks of steep ground.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/scene/scene_file.hpp"
#include "render/terrain/relief/carving.hpp"

namespace verdure {

/// One of a batch of points.
struct Craggy {
    size_t index;
    float share;  ///< How craggy the land is there, up to 1.
};

/// Makes the crags of one local scene.
class Crags {
public:
    /// No feature is wider than `widestMetres`, since the land's own heights hold those that are.
    Crags(const SceneFile& file, double widestMetres);

    bool showAt(double spacingMetres) const;

    /// Picks the points that are steep enough. Above the tree line, and where the land is known to be stony,
    /// no soil hides the rock of gentler slopes. `stoniness` runs from 0 to 1, and may be empty.
    std::vector<Craggy> among(std::span<const float> slopes, std::span<const float> heightsMetres,
                              std::span<const float> stoniness = {}) const;

    /// Metres to add to land that is wholly craggy.
    std::vector<float> at(std::span<const CragSite> sites, double spacingMetres) const;

private:
    uint32_t seed_;
    double widestMetres_;
    float treeLineMetres_;
    float waterLevelMetres_;
};

}  // namespace verdure
