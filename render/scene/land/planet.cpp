#include "render/scene/land/planet.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/region_map.hpp"

namespace verdure {
namespace {

constexpr int kMostColumns = 1080;
constexpr double kLongestReliefMetres = 7'000;
constexpr float kLeastHeightRangeMetres = 25;
/// Only a sea floor lies deeper, whatever small island stands on it.
constexpr float kDeepestLandMetres = -200;

template <typename T>
const T& wrapped(const Grid<T>& grid, ivec2 cell) {
    return grid.clamped((cell.x + grid.width()) % grid.width(), cell.y);
}

template <typename Visit>
void forEachCell(ivec2 size, Visit visit) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) visit(ivec2(x, y));
    }
}

/// The mean over 3 by 3 cells.
template <typename T>
Grid<T> blurred(const Grid<T>& grid) {
    Grid<T> means(grid.size(), T(0));
    forEachCell(grid.size(), [&](ivec2 cell) {
        forEachCell({3, 3},
                    [&](ivec2 step) { means.at(cell.x, cell.y) += wrapped(grid, cell + step - 1) / 9.0F; });
    });
    return means;
}

/// For each cell: the land's height, its square, and 1 if it is sea.
Grid<vec3> sampleHeights(const Scene& scene, ivec2 size, std::span<const dvec2> points,
                         double spacingMetres) {
    Grid<vec3> cells(size, vec3(0));
    if (!scene.elevation) return cells;
    const std::vector<float> heights = scene.elevation->smooth(points, spacingMetres);
    const std::vector<Shore> shores = scene.landCover->shores.shoresAt(points, spacingMetres);
    for (size_t index = 0; index < heights.size(); ++index) {
        const float land = std::max(heights[index], 0.0F);
        const bool sea = heights[index] < (shores[index].metres > 0 ? 0 : kDeepestLandMetres);
        cells.values()[index] = {land, square(land), sea ? 1 : 0};
    }
    return cells;
}

/// A whole row meets at a pole.
void levelRow(Grid<vec3>& grid, int row) {
    const std::span<vec3> cells(&grid.at(0, row), grid.width());
    vec3 sum(0);
    for (const vec3& cell : cells) sum += cell;
    std::ranges::fill(cells, sum / static_cast<float>(cells.size()));
}

void addLandscape(Landscape& sum, const Landscape& landscape, float weight) {
    for (const auto member : {&Landform::heightRangeMetres, &Landform::nearSea, &Landform::floorMetres})
        sum.*member += weight * landscape.*member;
    sum.latitudeDegrees += weight * landscape.latitudeDegrees;
}

}  // namespace

double planetLatticeUnits(const GroundRaster& raster) {
    return std::ldexp(1.0, std::clamp(std::ilogb(raster.cellMetres() / 16), 0, 8));
}

dvec2 lonLatOfCell(ivec2 cell, ivec2 size) {
    return ((dvec2(cell) + 0.5) / dvec2(size) - 0.5) * dvec2(360, -180);
}

std::vector<dvec2> groundOfCells(ivec2 size) {
    std::vector<dvec2> points;
    forEachCell(size, [&](ivec2 cell) {
        points.push_back(cube::groundOf(directionFromLonLat(lonLatOfCell(cell, size))));
    });
    return points;
}

Planet::Planet(const Scene& scene)
    : regions_(scene.regions),
      reliefWavelengthMetres_(
          std::min(kLongestReliefMetres, scene.firstLayer()->cellMetres() * (scene.elevation ? 2 : 1e9))) {
    const int columns = std::clamp(scene.firstLayer()->file().size().x, 36, kMostColumns);
    const ivec2 size(columns, columns / 2);
    const double spacingMetres = 2 * kPi * kEarthRadiusMetres / columns;
    const std::vector<dvec2> points = groundOfCells(size);
    const Grid<vec3> own = sampleHeights(scene, size, points, spacingMetres);
    const Grid<vec3> around = blurred(own);
    // The range of heights grows with the distance over which it is measured, as that to a power below 1.
    const auto rangePerDeviation =
        static_cast<float>(11 * std::pow(reliefWavelengthMetres_ / spacingMetres, 0.6));

    landscapes_ = Grid<vec3>(size);
    forEachCell(size, [&](ivec2 cell) {
        const vec3 means = around.at(cell.x, cell.y);
        const float deviation = std::sqrt(std::max(means.y - square(means.x), 0.0F));
        // Inside a range, cells differ little though each is full of mountains.
        const float roughness = deviation * (1 + saturate(means.x / 1500));
        const float range =
            std::min(kLeastHeightRangeMetres + rangePerDeviation * roughness, kMostHeightRangeMetres);
        const float nearSea = means.z > 0 ? 1 : 0;
        const float floor = (1 - nearSea) * std::max(own.at(cell.x, cell.y).x - kMeanOverFloor * range, 0.0F);
        landscapes_.at(cell.x, cell.y) = {range, nearSea, floor};
    });
    for (const int row : {0, size.y - 1}) levelRow(landscapes_, row);
}

vec3 Planet::cellAt(dvec2 lonLat) const {
    const dvec2 place = (lonLat / dvec2(360, -180) + 0.5) * dvec2(landscapes_.size()) - 0.5;
    const ivec2 cell(glm::floor(place));
    const vec2 f = place - dvec2(cell);
    const auto along = [&](int row) {
        const vec3 west = wrapped(landscapes_, cell + ivec2(0, row));
        return west + f.x * (wrapped(landscapes_, cell + ivec2(1, row)) - west);
    };
    return along(0) + f.y * (along(1) - along(0));
}

Landform Planet::landformAt(dvec2 point) const {
    const vec3 values = cellAt(lonLatFromDirection(cube::directionOf(point)));
    return {values.x, values.y, values.z};
}

std::vector<Landscape> Planet::landscapesAt(std::span<const dvec2> points, double spacingMetres) const {
    const auto field = [&](std::span<const dvec2> at, double /*spacing*/) {
        std::vector<Landscape> landscapes;
        for (const dvec2 point : at) {
            const dvec2 lonLat = lonLatFromDirection(cube::directionOf(point));
            const vec3 values = cellAt(lonLat);
            landscapes.push_back({{values.x, values.y, values.z}, static_cast<float>(lonLat.y)});
        }
        return landscapes;
    };
    std::vector<Landscape> landscapes =
        throughLattice(points, spacingMetres, kLandscapeLatticeUnits, field, addLandscape);
    const Settings settings = regions_->settingsAt(points, spacingMetres);
    for (size_t index = 0; index < points.size(); ++index) {
        Landscape& own = landscapes[index];
        own.dryness = settings[index].climate.dryness;
        // Highlands hold their warmth, so their trees stand above the climate's line.
        own.treeLineMetres = std::max(gpu::treeLineMetresOf(settings[index].climate),
                                      own.floorMetres + kMeanOverFloor * own.heightRangeMetres + 300);
    }
    return landscapes;
}

}  // namespace verdure
