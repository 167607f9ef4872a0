// What the samplers of a class raster share: blocks of cells at each scale, and edges that wander.
#pragma once

#include "render/core/cell_memo.hpp"
#include "render/core/noise.hpp"
#include "render/scene/land/class_census.hpp"

#include "render/geo/globe.hpp"
#include "render/scene/land/edge_style.hpp"

namespace verdure {

constexpr int kClassBlockCells = 64;
constexpr int kClassApronCells = 3;  ///< For a spline's reach, from a point that wanders by up to a cell.

/// The classes in a block and a margin round it: up to 4 by 4 for each cell, to give their proportions.
class ClassSamples {
public:
    ClassSamples(const RasterFile& file, const Legend& legend, RasterPyramid::Key key, int marginCells)
        : perCell_(1 << std::min(key.level, 2)),
          size_(kClassBlockCells + 2 * marginCells),
          indices_(classIndices(
              file.pick(std::max(key.level - 2, 0),
                        (ivec2(key.x, key.y) * kClassBlockCells - marginCells) * perCell_, size_ * perCell_),
              legend)) {}

    ivec2 size() const { return size_; }

    /// Calls `visit` with the legend's index and the share of each sample in a cell.
    template <typename Visit>
    void inCell(int x, int y, Visit visit) const {
        const float share = 1 / static_cast<float>(square(perCell_));
        for (int row = y * perCell_; row < (y + 1) * perCell_; ++row) {
            for (int column = x * perCell_; column < (x + 1) * perCell_; ++column)
                visit(indices_.at(column, row), share);
        }
    }

private:
    int perCell_;
    ivec2 size_;
    Grid<int> indices_;
};

/// A pixel position among the blocks of a level.
struct BlockPlace {
    BlockPlace(dvec2 pixel, int level)
        : block(ivec2(pixel) / kClassBlockCells >> level),
          cell(pixel / static_cast<double>(1 << level) - dvec2(block * kClassBlockCells - kClassApronCells)) {
    }

    ivec2 block;
    dvec2 cell;  ///< From the outer corner of the block's apron.
};

/// Calls `visit` with the 3 by 3 cells round a position, and their weights in a quadratic B-spline.
template <typename Cell, typename Visit>
void visitSpline(const Grid<Cell>& cells, dvec2 position, Visit visit) {
    const ivec2 middle(position);
    const vec2 f = position - dvec2(middle) - 0.5;
    const std::array<vec2, 3> weights{0.5F * square(0.5F - f), 0.75F - f * f, 0.5F * square(0.5F + f)};
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x)
            visit(cells.at(middle.x + x - 1, middle.y + y - 1), weights[x].x * weights[y].y);
    }
}

/// A point of the ground space, and its place in a raster.
struct RasterPoint {
    dvec2 ground;
    dvec2 pixel;
};

/// How far, in the file's cells, an edge strays from the raster's.
inline dvec2 wander(const GroundRaster& raster, const RasterPoint& point, double spacingMetres,
                    const EdgeStyle& style) {
    constexpr double kWavelengthCells = 2.3;
    constexpr double kFinestMetres = 2;
    const double cellMetres = raster.cellMetres();
    const int octaves = std::clamp(std::ilogb(kWavelengthCells * cellMetres / kFinestMetres) + 1, 1, 16);
    const Fractal fractal{kWavelengthCells, octaves, style.fraying};
    const auto noiseAt = [&](auto cells) {
        return dvec2(fbm(cells + 0.37, style.seed, fractal, spacingMetres / cellMetres),
                     fbm(cells + 0.71, style.seed + 16, fractal, spacingMetres / cellMetres));
    };
    const GroundSpace& ground = raster.ground();
    const dvec2 noise = style.onGlobe
                            ? noiseAt(ground.directionOf(point.ground) * (kEarthRadiusMetres / cellMetres))
                            : noiseAt(point.pixel);
    return glm::clamp(0.2 * noise, -0.9, 0.9);
}

}  // namespace verdure
