#include "render/geo/raster/ground_raster.hpp"

#include <array>

#include "render/core/cell_memo.hpp"
#include "render/core/lanes.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"

namespace verdure {
namespace {

Floats catmullRomWeights(float t) {
    constexpr Floats kCubic{-0.5F, 1.5F, -1.5F, 0.5F};
    constexpr Floats kSquare{1, -2.5F, 2, -0.5F};
    constexpr Floats kLinear{-0.5F, 0, 0.5F, 0};
    constexpr Floats kConstant{0, 1, 0, 0};
    return ((kCubic * t + kSquare) * t + kLinear) * t + kConstant;
}

/// The point is in doubles: in a cell of 40 km, a float's steps are a third of a metre.
[[gnu::always_inline]] inline float catmullRom(const Grid<float>& cells, dvec2 point) {
    const ivec2 cell(point);
    const Floats down = catmullRomWeights(static_cast<float>(point.y - cell.y));
    const float base = cells.at(cell.x, cell.y);  // Summing differences keeps level ground exactly level.
    const auto row = [&](int index) {
        return down[index] * (lanesFrom(cells.at(cell.x - 1, cell.y - 1 + index)) - base);
    };
    const Floats terms =
        catmullRomWeights(static_cast<float>(point.x - cell.x)) * ((row(0) + row(1)) + (row(2) + row(3)));
    return base + ((terms[0] + terms[2]) + (terms[1] + terms[3]));
}

/// Interpolates between the cells' central differences, so that it has no steps.
[[gnu::always_inline]] inline float risePerCell(const Grid<float>& cells, vec2 point) {
    const ivec2 cell(point);
    const vec2 f = point - vec2(cell);
    const auto row = [&](int index) { return lanesFrom(cells.at(cell.x - 1, cell.y - 1 + index)); };
    const Floats along = row(1) + f.y * (row(2) - row(1));
    const Floats down = (1 - f.y) * (row(2) - row(0)) + f.y * (row(3) - row(1));
    return glm::length(
               glm::mix(vec2(along[2] - along[0], down[1]), vec2(along[3] - along[1], down[2]), f.x)) /
           2;
}

/// Measures a cell near the scene's centre, since a raster of the whole Earth has its own centre far away.
double cellMetresOf(const GroundRaster& raster) {
    const dvec2 sceneCentre(0);
    const dvec2 pixel =
        glm::clamp(raster.pixelsOf({&sceneCentre, 1}, 0).front(), dvec2(0), dvec2(raster.file().size() - 1));
    const auto onGlobe = [&](dvec2 step) {
        return raster.ground().directionOf(raster.groundOf(pixel + step));
    };
    const dvec3 corner = onGlobe({0, 0});
    return kEarthRadiusMetres *
           std::sqrt(glm::length(glm::cross(onGlobe({1, 0}) - corner, onGlobe({0, 1}) - corner)));
}

std::unique_ptr<RasterFile> wrappedOnPlanet(std::unique_ptr<RasterFile> file, const Crs& crs,
                                            const GroundSpace& ground) {
    if (ground.isPlanet() && crs.inDegrees()) file->wrapRoundGlobe();
    return file;
}

}  // namespace

GroundRaster::GroundRaster(std::unique_ptr<RasterFile> file, const Crs& crs, dvec2 shift,
                           const GroundSpace& ground)
    : ground_(ground),
      file_(wrappedOnPlanet(std::move(file), crs, ground)),
      summary_(*file_),
      pyramid_(*file_, summary_.mean),
      map_(ground, crs, glm::inverse(file_->crsFromPixel()) * dmat3(1, 0, 0, 0, 1, 0, -shift.x, -shift.y, 1),
           file_->bounds().centre().x),
      interpolatesPixels_(!ground.isPlanet()),
      cellMetres_(cellMetresOf(*this)) {}

std::vector<dvec2> GroundRaster::pixelsOf(std::span<const dvec2> points, double spacingMetres) const {
    return interpolatesPixels_ ? map_.interpolated(points, spacingMetres) : map_.exact(points);
}

int GroundRaster::levelFor(double spacingMetres) const {
    return std::min(std::ilogb(std::max(spacingMetres / cellMetres_, 1.0)), pyramid_.topLevel());
}

template <typename Filter>
auto GroundRaster::filtered(const Located& points, Filter filter) const {
    constexpr double kBlockCells = RasterPyramid::kBlockCells;
    const std::vector<dvec2>& pixels = points.pixels;
    const double cellsPerPixel = std::ldexp(1.0, -points.level);
    CellMemo<std::shared_ptr<const RasterPyramid::Block>> blocks;
    std::vector<std::invoke_result_t<Filter, const RasterPyramid::Block&, dvec2>> samples(pixels.size());
    for (size_t at = 0; at < pixels.size();) {
        dvec2 place = pixels[at] * cellsPerPixel;
        const ivec2 index(glm::floor(place / kBlockCells));
        const auto& block = *blocks.get(index, [&] {
            return pyramid_.block({points.level, index.x, index.y});
        });
        const dvec2 corner = dvec2(index) * kBlockCells;
        const dvec2 firstCentre = corner + (0.5 - RasterPyramid::kApronCells);
        do {
            samples[at] = filter(block, place - firstCentre);
        } while (++at < pixels.size() &&
                 liesInSquare(place = pixels[at] * cellsPerPixel, corner, kBlockCells));
    }
    return samples;
}

std::vector<float> GroundRaster::smooth(const Located& points) const {
    return filtered(points, [](const RasterPyramid::Block& block, dvec2 point) {
        return catmullRom(block.values, point);
    });
}

std::vector<float> GroundRaster::smooth(std::span<const dvec2> points, double spacingMetres) const {
    std::vector<float> values = smooth(locate(points, spacingMetres));
    if (file_->wraps()) levelPoles(points, spacingMetres, values);
    return values;
}

/// A whole row of cells meets at a pole, which would stand in a ring of cliffs.
void GroundRaster::levelPoles(std::span<const dvec2> points, double spacingMetres,
                              std::span<float> values) const {
    const double reachUnits = 2 * std::ldexp(cellMetres_, levelFor(spacingMetres));
    for (const int face : {cube::kNorthFace, cube::kSouthFace}) {
        const dvec2 pole = cube::faceBox(face).centre();
        std::optional<float> atPole;
        for (size_t index = 0; index < points.size(); ++index) {
            const double away = glm::distance(points[index], pole) / reachUnits;
            if (away >= 1) continue;
            if (!atPole) atPole = smooth(locate({&pole, 1}, spacingMetres)).front();
            values[index] =
                glm::mix(*atPole, values[index], static_cast<float>(glm::smoothstep(0.0, 1.0, away)));
        }
    }
}

std::vector<float> GroundRaster::slopes(const Located& points) const {
    const auto runMetres = static_cast<float>(std::ldexp(cellMetres_, points.level));
    return filtered(points, [runMetres](const RasterPyramid::Block& block, vec2 point) {
        return risePerCell(block.values, point) / runMetres;
    });
}

std::vector<GroundRaster::LinearSample> GroundRaster::linear(std::span<const dvec2> points,
                                                             double spacingMetres) const {
    return filtered(locate(points, spacingMetres), [](const RasterPyramid::Block& block, vec2 point) {
        return LinearSample{block.values.bilinearInside(point), block.positive.bilinearInside(point)};
    });
}

/// The edges of a box bend a little in another CRS, and those of a very large one could bend anywhere.
dvec2 GroundRaster::metresOutsideOver(const Box2& ground, double spacingMetres) const {
    constexpr double kWidestMetres = 100e3;
    constexpr dvec2 kUnknown(-kNowherePixel, kNowherePixel);
    if (ground.empty() || glm::length(ground.size()) > kWidestMetres) return kUnknown;
    const std::array corners{ground.corner(0), ground.corner(1), ground.corner(2), ground.corner(3)};
    const Box2 pixels = boundsOf(pixelsOf(corners, spacingMetres));
    if (pixels.max.x == kNowherePixel) return kUnknown;
    return summary_.cellsOutsideOver(pixels.grown(0.05 * glm::length(pixels.size()))) * cellMetres_;
}

std::vector<float> GroundRaster::metresOutside(std::span<const dvec2> points, double spacingMetres,
                                               vec2 rangeMetres) const {
    if (file_->wraps())
        return std::vector(points.size(), std::max<float>(rangeMetres.x, -kEarthRadiusMetres));
    const dvec2 bounds = metresOutsideOver(boundsOf(points), spacingMetres);
    if (bounds.y < rangeMetres.x) return std::vector(points.size(), rangeMetres.x);
    if (bounds.x > rangeMetres.y) return std::vector(points.size(), rangeMetres.y);
    std::vector<float> metres = summary_.cellsOutside(pixelsOf(points, spacingMetres));
    for (float& distance : metres)
        distance = std::clamp(distance * static_cast<float>(cellMetres_), rangeMetres.x, rangeMetres.y);
    return metres;
}

}  // namespace verdure
