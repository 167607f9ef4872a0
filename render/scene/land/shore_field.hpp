#pragma once

#include <functional>

#include "render/geo/raster/ground_raster.hpp"
#include "render/scene/land/edge_style.hpp"

namespace verdure {

struct Shore {
    static constexpr float kInland = -1e9F;

    float metres = kInland;  ///< To the water's edge: positive on the water, and kInland far from any.
    dvec2 pixel{0};          ///< Where in the raster that was measured, after the edge's wandering.
    dvec2 wandering{0};      ///< How far that is from the point's own pixel.
};

/// The share of water in each cell of a block, and of a margin round it.
using WaterShares = std::function<Grid<float>(RasterPyramid::Key key, int marginCells)>;

/// The distance to the edge of a raster's water; safe across threads. The raster's edges extend
/// outwards.
class ShoreField {
public:
    ShoreField(const GroundRaster& raster, WaterShares shares, const EdgeStyle& edges);

    std::vector<Shore> shoresAt(std::span<const dvec2> points, double spacingMetres) const;
    /// The farthest that it measures, at any spacing.
    double reachMetres() const { return reachCells(0) * raster_.cellMetres(); }

private:
    int reachCells(int level) const;
    /// The distances are in cells. The grid is empty if there is no water within reach.
    Grid<float> produce(RasterPyramid::Key key) const;

    const GroundRaster& raster_;
    WaterShares shares_;
    EdgeStyle edges_;
    mutable Cache<RasterPyramid::Key, Grid<float>> blocks_{"shore_blocks"};
};

}  // namespace verdure
