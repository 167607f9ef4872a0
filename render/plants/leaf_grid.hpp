// The crowns on and round one quad, as a cloud of leaves.
#pragma once

#include "render/plants/sky_tile.hpp"

namespace verdure {

/// Its cells are those of a SkyTile, and it covers the quad and its eight neighbours.
class LeafGrid {
public:
    static constexpr int kSide = 3 * gpu::kSkyCells;
    /// A ray that has gone this many cells sideways goes on straight up, at the same rate of loss. So it
    /// never meets a crown that the grid of a neighbouring tile lacks, and the tiles agree along their edges.
    static constexpr float kReachCells = 23;

    LeafGrid(const Placement& placement, const Quad& quad, const SkyRules& rules);

    /// Each value is the optical depth straight up through one cell.
    const Grid<float>& layer(int index) const { return layers_[index]; }

private:
    void add(const Species& species, const gpu::PackedPlant& plant, vec2 quadCorner);
    static void addSlice(Grid<float>& layer, vec2 centre, float halfSide, float depth);

    SkyRules rules_;
    std::vector<Grid<float>> layers_;
};

}  // namespace verdure
