#include "render/geo/raster/ground_raster.hpp"

#include <array>

#include "render/core/cell_memo.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"

namespace verdure {
namespace {

/// PROJ is asked only on a lattice this wide; interpolating across it is good to about 5 mm.
constexpr double kLatticeMetres = 512;

vec4 catmullRomWeights(float t) {
    return 0.5F *
           vec4(((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t);
}

/// The point is in doubles: in a cell of 40 km, a float's steps are a third of a metre.
float catmullRom(const Grid<float>& cells, dvec2 point) {
    const ivec2 cell(point);
    const vec4 across = catmullRomWeights(static_cast<float>(point.x - cell.x));
    const vec4 down = catmullRomWeights(static_cast<float>(point.y - cell.y));
    const float base = cells.at(cell.x, cell.y);  // Summing differences keeps level ground exactly level.
    float sum = 0;
    for (int row = 0; row < 4; ++row) {
        const float* values = &cells.at(cell.x - 1, cell.y - 1 + row);
        sum += down[row] * glm::dot(across, vec4(values[0], values[1], values[2], values[3]) - base);
    }
    return base + sum;
}

float smoothly(const RasterPyramid::Block& block, dvec2 point) {
    return catmullRom(block.values, point);
}

/// Bilinear between the cells' central differences, so that it has no steps.
float risePerCell(const Grid<float>& cells, vec2 point) {
    const ivec2 cell(point);
    const vec2 f = point - vec2(cell);
    const auto at = [&](int dx, int dy) {
        const ivec2 c = cell + ivec2(dx, dy);
        return vec2(cells.at(c.x + 1, c.y) - cells.at(c.x - 1, c.y),
                    cells.at(c.x, c.y + 1) - cells.at(c.x, c.y - 1));
    };
    return glm::length(glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y)) /
           2;
}

/// As near the scene's centre as the raster goes: one of the whole Earth has its own centre far away.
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

dvec2 bounded(dvec2 pixel) {
    constexpr double kNowhere = GroundRaster::kNowherePixel;
    return isFinite(pixel) ? glm::clamp(pixel, -kNowhere, kNowhere) : dvec2(kNowhere);
}

}  // namespace

GroundRaster::GroundRaster(std::unique_ptr<RasterFile> file, const Crs& crs, dvec2 shift,
                           const GroundSpace& ground, size_t cacheBytes)
    : ground_(ground),
      file_(wrappedOnPlanet(std::move(file), crs, ground)),
      survey_(*file_),
      pyramid_(*file_, survey_.mean, cacheBytes),
      crsFromGround_(ground.crs(), crs, file_->bounds().centre().x),
      groundFromCrs_(crs, ground.crs()),
      pixelFromCrs_(glm::inverse(file_->crsFromPixel()) * dmat3(1, 0, 0, 0, 1, 0, -shift.x, -shift.y, 1)),
      cellMetres_(cellMetresOf(*this)) {}

std::vector<dvec2> GroundRaster::exactPixelsOf(std::span<const dvec2> points) const {
    std::vector<dvec2> pixels(points.begin(), points.end());
    crsFromGround_.apply(pixels);
    for (dvec2& pixel : pixels) pixel = bounded(pixelFromCrs_ * dvec3(pixel, 1));
    return pixels;
}

std::vector<dvec2> GroundRaster::pixelsOf(std::span<const dvec2> points, double spacingMetres) const {
    if (ground_.isPlanet()) return exactPixelsOf(points);  // No lattice follows the date line or a pole.
    const double latticeMetres = std::max(kLatticeMetres, 32 * spacingMetres);
    CellMemo<std::array<dvec2, 4>> lattice;
    std::vector<dvec2> pixels;
    pixels.reserve(points.size());
    for (const dvec2 point : points) {
        const dvec2 cell = glm::floor(point / latticeMetres);
        const auto& corners = lattice.get(cell, [&] {
            std::array<dvec2, 4> exact{cell, cell + dvec2(1, 0), cell + dvec2(0, 1), cell + 1.0};
            for (dvec2& corner : exact)
                corner = pixelFromCrs_ * dvec3(crsFromGround_(corner * latticeMetres), 1);
            return exact;
        });
        const dvec2 f = point / latticeMetres - cell;
        const dvec2 pixel =
            glm::mix(glm::mix(corners[0], corners[1], f.x), glm::mix(corners[2], corners[3], f.x), f.y);
        pixels.push_back(bounded(pixel));
    }
    return pixels;
}

dvec2 GroundRaster::groundOf(dvec2 pixel) const {
    return groundFromCrs_(dvec2(glm::inverse(pixelFromCrs_) * dvec3(pixel, 1)));
}

int GroundRaster::levelFor(double spacingMetres) const {
    return std::min(std::ilogb(std::max(spacingMetres / cellMetres_, 1.0)), pyramid_.topLevel());
}

template <typename Filter>
auto GroundRaster::filtered(std::span<const dvec2> points, double spacingMetres, Filter filter) const {
    const int level = levelFor(spacingMetres);
    const double cellsPerPixel = std::ldexp(1.0, -level);
    CellMemo<std::shared_ptr<const RasterPyramid::Block>> blocks;
    std::vector<std::invoke_result_t<Filter, const RasterPyramid::Block&, dvec2>> samples;
    samples.reserve(points.size());
    for (const dvec2 pixel : pixelsOf(points, spacingMetres)) {
        const dvec2 cell = pixel * cellsPerPixel - 0.5;
        const ivec2 index(glm::floor((cell + 0.5) / double{RasterPyramid::kBlockCells}));
        const auto& block = blocks.get(index, [&] { return pyramid_.block({level, index.x, index.y}); });
        samples.push_back(
            filter(*block, cell - dvec2(index * RasterPyramid::kBlockCells - RasterPyramid::kApronCells)));
    }
    return samples;
}

std::vector<float> GroundRaster::smooth(std::span<const dvec2> points, double spacingMetres) const {
    std::vector<float> values = filtered(points, spacingMetres, smoothly);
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
            if (!atPole) atPole = filtered({&pole, 1}, spacingMetres, smoothly).front();
            values[index] =
                glm::mix(*atPole, values[index], static_cast<float>(glm::smoothstep(0.0, 1.0, away)));
        }
    }
}

std::vector<float> GroundRaster::slopes(std::span<const dvec2> points, double spacingMetres) const {
    const auto runMetres = static_cast<float>(std::ldexp(cellMetres_, levelFor(spacingMetres)));
    return filtered(points, spacingMetres, [&](const RasterPyramid::Block& block, vec2 point) {
        return risePerCell(block.values, point) / runMetres;
    });
}

std::vector<GroundRaster::LinearSample> GroundRaster::linear(std::span<const dvec2> points,
                                                             double spacingMetres) const {
    return filtered(points, spacingMetres, [](const RasterPyramid::Block& block, vec2 point) {
        return LinearSample{block.values.bilinear(point), block.positive.bilinear(point)};
    });
}

std::vector<float> GroundRaster::metresOutside(std::span<const dvec2> points, double spacingMetres) const {
    if (file_->wraps()) return std::vector<float>(points.size(), -kEarthRadiusMetres);
    std::vector<float> metres;
    metres.reserve(points.size());
    for (const dvec2 pixel : pixelsOf(points, spacingMetres)) {
        metres.push_back(survey_.cellsOutside(pixel) * static_cast<float>(cellMetres_));
    }
    return metres;
}

}  // namespace verdure
