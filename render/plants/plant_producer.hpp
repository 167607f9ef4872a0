#pragma once

#include <set>

#include "render/plants/placement.hpp"
#include "shaders/shared.h"

namespace verdure {

struct Variant {
    uint16_t species;
    uint16_t index;
    auto operator<=>(const Variant&) const = default;
};

/// One layer's plants on one quad, as the GPU takes them: positions are from the quad's corner.
/// Their order is random, so any run of them is a fair sample: levels of detail and the far fade take runs.
/// Undergrowth is in order of size instead, so that the smallest is the first to fade.
struct PlantTile {
    TileKey key;
    bool withOvertopped = true;  ///< That of its Portion.
    std::vector<gpu::PackedPlant> plants;
    std::vector<Variant> variants;  ///< Those that occur.
    Box3 bounds;                    ///< Of the crowns: metres from the quad's corner, and above the sea.
    float largestMetres = 0;        ///< The greatest height or crown diameter.

    size_t bytes() const { return plants.size() * sizeof(gpu::PackedPlant); }
};

/// Where a packed plant stands, and how large it is.
struct PlantStance {
    PlantStance(const gpu::PackedPlant& plant, const Quad& quad);

    dvec2 ground;
    float elevationMetres;
    PlantSize size;
    vec2 lean;
};

/// How many of a tile of undergrowth are large enough to draw at a scale.
size_t countLargeEnough(const PlantTile& tile, double pixelsPerMetre);

/// The plants that a tile packs, whole.
std::vector<SitedPlant> plantsInTileOrder(const Placement& placement, PlantLayer layer, const Quad& quad,
                                          bool withOvertopped);

/// All threads and scenes share one cache of these. A portion's share gives the start of the whole tile.
std::shared_ptr<const PlantTile> plantTileOf(const Placement& placement, PlantLayer layer, const Quad& quad,
                                             Portion portion = {});

/// The tiles of every layer that may have plants, on each quad that a box touches.
std::vector<std::shared_ptr<const PlantTile>> plantTilesOver(const Placement& placement, const Box2& box,
                                                             bool withUndergrowth);

}  // namespace verdure
