#include "render/geo/raster/pixel_map.hpp"

#include "render/core/cell_memo.hpp"

namespace verdure {
namespace {

/// Interpolating across a cell this wide is good to about 5 mm.
constexpr double kFinestLatticeMetres = 512;

dvec2 bounded(dvec2 pixel) {
    constexpr double kNowhere = PixelMap::kNowherePixel;
    return isFinite(pixel) ? glm::clamp(pixel, -kNowhere, kNowhere) : dvec2(kNowhere);
}

}  // namespace

PixelMap::PixelMap(const GroundSpace& ground, const Crs& crs, const dmat3& pixelFromCrs,
                   double meridianDegrees)
    : crsFromGround_(ground.crs(), crs, meridianDegrees),
      groundFromCrs_(crs, ground.crs()),
      pixelFromCrs_(pixelFromCrs) {}

std::vector<dvec2> PixelMap::exact(std::span<const dvec2> points) const {
    std::vector<dvec2> pixels(points.begin(), points.end());
    crsFromGround_.apply(pixels);
    for (dvec2& pixel : pixels) pixel = bounded(pixelFromCrs_ * dvec3(pixel, 1));
    return pixels;
}

PixelMap::Cell PixelMap::makeCell(dvec2 index, double latticeMetres) const {
    std::array<dvec2, 4> corners{index, index + dvec2(1, 0), index + dvec2(0, 1), index + 1.0};
    for (dvec2& corner : corners) corner *= latticeMetres;
    const std::vector<dvec2> pixels = exact(corners);
    if (std::ranges::count(pixels, dvec2(kNowherePixel)) > 0) return {dvec2(kNowherePixel)};
    const dvec2 east = pixels[1] - pixels[0];
    return {pixels[0], east, pixels[2] - pixels[0], pixels[3] - pixels[2] - east};
}

/// Dozens of quads share each cell.
PixelMap::Cell PixelMap::cellAt(dvec2 index, double latticeMetres) const {
    return *cells_.get({latticeMetres, index.x, index.y}, [&] { return makeCell(index, latticeMetres); });
}

std::vector<dvec2> PixelMap::interpolated(std::span<const dvec2> points, double spacingMetres) const {
    const double latticeMetres = std::max(kFinestLatticeMetres, 64 * spacingMetres);
    const double cellsPerMetre = 1 / latticeMetres;
    CellMemo<Cell> cells;
    std::vector<dvec2> pixels(points.size());
    for (size_t at = 0; at < points.size();) {
        const dvec2 index = glm::floor(points[at] * cellsPerMetre);
        const Cell cell = cells.get(index, [&] { return cellAt(index, latticeMetres); });
        dvec2 place = points[at] * cellsPerMetre;
        do {
            const dvec2 f = place - index;
            pixels[at] = cell.corner + f.x * cell.east + f.y * (cell.north + f.x * cell.twist);
        } while (++at < points.size() && liesInSquare(place = points[at] * cellsPerMetre, index, 1));
    }
    return pixels;
}

dvec2 PixelMap::groundOf(dvec2 pixel) const {
    return groundFromCrs_(dvec2(glm::inverse(pixelFromCrs_) * dvec3(pixel, 1)));
}

}  // namespace verdure
