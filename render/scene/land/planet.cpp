#include "render/scene/land/planet.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/vegetation_belts.hpp"

namespace verdure {
namespace {

constexpr int kMostColumns = 1080;
constexpr double kLongestReliefMetres = 7'000;
constexpr float kLeastReliefMetres = 25;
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
Grid<vec3> surveyHeights(const Scene& scene, ivec2 size, std::span<const dvec2> points,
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

/// For each cell and some way round it: the share of trees, of sand, and of land.
Grid<vec3> surveyClasses(const Scene& scene, ivec2 size, std::span<const dvec2> points,
                         double spacingMetres) {
    Grid<vec3> cells(size);
    std::ranges::transform(scene.landCover->classes.traitsAt(points, spacingMetres), cells.values().begin(),
                           [](const ClassTraits& traits) {
                               const float sand = traits.ground[indexOf(GroundKind::Sand)];
                               return vec3(traits.trees, sand, saturate(traits.grass + traits.trees + sand));
                           });
    return blurred(blurred(cells));
}

/// Where few trees grow it is for want of water, unless it is for want of warmth.
float drynessOf(vec3 treesSandAndLand, float latitudeDegrees) {
    const vec2 shares = vec2(treesSandAndLand) / std::max(treesSandAndLand.z, 0.05F);
    const float warmth = 1 - 0.75F * glm::smoothstep(34.0F, 52.0F, std::abs(latitudeDegrees));
    return saturate(0.15F +
                    warmth * (0.42F * (1 - glm::smoothstep(0.0F, 0.45F, shares.x)) + 1.3F * shares.y));
}

/// A whole row meets at a pole.
void levelRow(Grid<vec4>& grid, int row) {
    const std::span<vec4> cells(&grid.at(0, row), grid.width());
    vec4 sum(0);
    for (const vec4& cell : cells) sum += cell;
    std::ranges::fill(cells, sum / static_cast<float>(cells.size()));
}

void addRegion(Region& sum, const Region& region, float weight) {
    for (const auto member : {&Region::reliefMetres, &Region::nearSea, &Region::floorMetres, &Region::dryness,
                              &Region::latitudeDegrees, &Region::treeLineMetres})
        sum.*member += weight * region.*member;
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
    : reliefWavelengthMetres_(
          std::min(kLongestReliefMetres, scene.firstLayer()->cellMetres() * (scene.elevation ? 2 : 1e9))) {
    const int columns = std::clamp(scene.firstLayer()->file().size().x, 36, kMostColumns);
    const ivec2 size(columns, columns / 2);
    const double spacingMetres = 2 * kPi * kEarthRadiusMetres / columns;
    const std::vector<dvec2> points = groundOfCells(size);
    const Grid<vec3> own = surveyHeights(scene, size, points, spacingMetres);
    const Grid<vec3> around = blurred(own);
    const Grid<vec3> classes = surveyClasses(scene, size, points, spacingMetres);
    // Relief grows with the distance over which it is measured, as that to a power below 1.
    const auto reliefPerDeviation =
        static_cast<float>(11 * std::pow(reliefWavelengthMetres_ / spacingMetres, 0.6));

    regions_ = Grid<vec4>(size);
    forEachCell(size, [&](ivec2 cell) {
        const vec3 means = around.at(cell.x, cell.y);
        const float deviation = std::sqrt(std::max(means.y - square(means.x), 0.0F));
        // Inside a range, cells differ little though each is full of mountains.
        const float roughness = deviation * (1 + saturate(means.x / 1500));
        const float relief = std::min(kLeastReliefMetres + reliefPerDeviation * roughness, kMostReliefMetres);
        const float nearSea = means.z > 0 ? 1 : 0;
        const float floor =
            (1 - nearSea) * std::max(own.at(cell.x, cell.y).x - kMeanOverFloor * relief, 0.0F);
        regions_.at(cell.x, cell.y) = {
            relief, nearSea, floor,
            drynessOf(classes.at(cell.x, cell.y), static_cast<float>(lonLatOfCell(cell, size).y))};
    });
    for (const int row : {0, size.y - 1}) levelRow(regions_, row);
}

Region Planet::regionAt(dvec2 point) const {
    const dvec2 lonLat = lonLatFromDirection(cube::directionOf(point));
    const dvec2 place = (lonLat / dvec2(360, -180) + 0.5) * dvec2(regions_.size()) - 0.5;
    const ivec2 cell(glm::floor(place));
    const vec2 f = place - dvec2(cell);
    const auto along = [&](int row) {
        const vec4 west = wrapped(regions_, cell + ivec2(0, row));
        return west + f.x * (wrapped(regions_, cell + ivec2(1, row)) - west);
    };
    const vec4 values = along(0) + f.y * (along(1) - along(0));
    // Highlands hold their warmth, so their trees stand above the latitude's line.
    const float treeLine = std::max(static_cast<float>(vegetationBeltsAt(lonLat.y).treeLineMetres),
                                    values.z + kMeanOverFloor * values.x + 300);
    return {values.x, values.y, values.z, values.w, static_cast<float>(lonLat.y), treeLine};
}

std::vector<Region> Planet::regionsAt(std::span<const dvec2> points, double spacingMetres) const {
    const auto field = [&](std::span<const dvec2> at, double /*spacing*/) {
        std::vector<Region> regions(at.size());
        std::ranges::transform(at, regions.begin(), [&](dvec2 point) { return regionAt(point); });
        return regions;
    };
    return throughLattice(points, spacingMetres, kRegionLatticeUnits, field, addRegion);
}

}  // namespace verdure
