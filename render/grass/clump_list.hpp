// Clumps of grass and flowers from a table, in place of generated ones. See docs/export.md.
#pragma once

#include <span>

#include "render/grass/grass_layer.hpp"

namespace verdure {

constexpr size_t kMaxListedClumps = 5'000'000;

struct ListedClump {
    dvec2 ground;
    float rank;  ///< See Clump.
    uint32_t traits;
};

class ClumpList {
public:
    /// By layer. Throws InputError if they stand far closer than a layer can.
    ClumpList(std::vector<std::vector<ListedClump>> layers, std::vector<std::string> warnings);

    size_t size() const;
    /// The box is in the ground space.
    const Box2& bounds() const { return bounds_; }
    const std::vector<std::string>& warnings() const { return warnings_; }
    uint64_t contentHash() const { return contentHash_; }
    /// Those on a box's north and east edges are left out, so that neighbours share none.
    std::vector<ListedClump> within(size_t layer, const Box2& ground) const;

private:
    std::vector<std::vector<ListedClump>>
        layers_;  ///< In strips from south to north, each from west to east.
    std::vector<std::string> warnings_;
    Box2 bounds_;
    uint64_t contentHash_ = 0;
};

/// What a table calls each layer: its name, with its number if an earlier layer has that name too.
std::vector<std::string> clumpLayerNames(std::span<const GrassLayer> layers);

}  // namespace verdure
