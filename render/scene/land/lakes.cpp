#include "render/scene/land/lakes.hpp"

#include <utility>

#include "render/geo/raster/cell_places.hpp"
#include "render/scene/land/rivers.hpp"

namespace verdure {
namespace {

/// Classes and DEM seldom agree on the shore to better than this. A wider rim would carry the level of a lake
/// down the stream that leaves it, high above the land.
constexpr int kRimCells = 1;

/// Sets the heights of some of the grid's cells.
void measure(WaterGrid& water, const GridCells& cells, const CellPlaces& places, const HeightsAt& heightsAt) {
    constexpr size_t kBatch = 1 << 16;
    for (size_t first = 0; first < cells.size(); first += kBatch) {
        const std::span batch(&cells[first], std::min(kBatch, cells.size() - first));
        const std::vector<float> metres = heightsAt(places.of(batch), water.cellMetres / 2);
        for (size_t index = 0; index < batch.size(); ++index)
            water.heights.at(batch[index].x, batch[index].y) = metres[index];
    }
}

/// The value of the cell under each point. A spline through wide cells would ripple a flat lake.
HeightsAt cellValuesOf(const GroundRaster& dem) {
    return [&dem](std::span<const dvec2> points, double spacingMetres) {
        GroundRaster::Located located = dem.locate(points, spacingMetres);
        for (dvec2& pixel : located.pixels) pixel = glm::floor(pixel) + 0.5;
        return dem.smooth(located);
    };
}

float blurCellsOf(const GroundRaster* dem, double cellMetres) {
    constexpr double kLeastBlurCells = 1.5;
    const double cells = dem != nullptr ? dem->cellMetres() / cellMetres : 1;
    return cells < kLeastBlurCells ? 1 : static_cast<float>(cells);
}

/// Carries the values of the `front` some rings into the cells that are `open`.
void spread(Grid<float>& levels, GridCells front, Grid<uint8_t> open, int rings) {
    for (int ring = 0; ring < rings; ++ring) {
        GridCells reached;
        for (const ivec2 step : kNeighbourSteps) {
            for (const ivec2 cell : front) {
                const ivec2 next = cell + step;
                if (!isInGrid(next, open.size()) || std::exchange(open.at(next.x, next.y), 0) == 0) continue;
                levels.at(next.x, next.y) = levels.at(cell.x, cell.y);
                reached.push_back(next);
            }
        }
        front = std::move(reached);
    }
}

void addRims(Grid<float>& levels, const Grid<uint8_t>& wet) {
    Grid<uint8_t> streams = wet;
    GridCells lakes = cellsWhere(levels.size(), [&](int x, int y) { return !std::isnan(levels.at(x, y)); });
    fillCells(streams, lakes, 0);
    spread(levels, std::move(lakes), std::move(streams), kRimCells);
}

}  // namespace

Lakes::Lakes(const GroundRaster& raster, const ClassCensus& census, const BareLand& land, double bankMetres)
    : census_(census), wet_(census.wetness.size(), 0) {
    GridCells cells =
        cellsWhere(wet_.size(), [&](int x, int y) { return census.wetness.at(x, y) >= Wetness::Water; });
    fillCells(wet_, cells, 1);
    const double cellMetres = std::ldexp(raster.cellMetres(), census.level);
    const CellPlaces places(raster, census.level, census.origin, wet_.size());
    WaterGrid water{wet_, Grid<float>(wet_.size(), 0), static_cast<float>(cellMetres),
                    blurCellsOf(land.dem, cellMetres)};
    measure(water, cells, places, water.blurCells > 1 ? cellValuesOf(*land.dem) : land.heightsAt);
    lakes_ = findLakes(water);
    addRims(lakes_, wet_);

    const GridCells rivers = cellsWhere(
        wet_.size(), [&](int x, int y) { return wet_.at(x, y) != 0 && std::isnan(lakes_.at(x, y)); });
    if (!rivers.empty()) {
        measure(water, rivers, places, land.heightsAt);
        levelRivers(water, rivers, waters_ = lakes_);
    }
    std::erase_if(cells, [&](ivec2 cell) { return !water.onShore(cell); });
    Grid<uint8_t> dry = wet_;
    for (uint8_t& cell : dry.values()) cell ^= 1;
    const int rings = static_cast<int>(bankMetres / cellMetres) + 3;
    spread(lakes_, cells, dry, rings);
    if (!rivers.empty()) spread(waters_, cells, dry, rings);
}

// A lake's level wanders with its shore. A river's must not, or its fall would be uneven.
float Lakes::surfaceMetres(const Shore& shore, float landMetres) const {
    if (waters_.width() > 0) landMetres = levelAt(waters_, shore.pixel - shore.wandering, landMetres);
    return levelAt(lakes_, shore.pixel, landMetres);
}

// Wet cells outweigh dry ones, so that a lake stays flat up to its shore beside another.
float Lakes::levelAt(const Grid<float>& levels, dvec2 pixel, float otherwiseMetres) const {
    constexpr double kDryWeight = 0.002;
    const dvec2 position = pixel / static_cast<double>(1 << census_.level) - dvec2(census_.origin) - 0.5;
    const dvec2 first = glm::floor(position);
    dvec2 sums(0);
    for (const dvec2 step : {dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const ivec2 cell(first + step);
        const dvec2 along = 1.0 - glm::abs(position - first - step);
        const float level = levels.clamped(cell.x, cell.y);
        const double weight = along.x * along.y * (wet_.clamped(cell.x, cell.y) != 0 ? 1 : kDryWeight);
        sums += weight * dvec2(std::isnan(level) ? otherwiseMetres : level, 1);
    }
    return static_cast<float>(sums.x / sums.y);
}

}  // namespace verdure
