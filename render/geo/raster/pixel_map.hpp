#pragma once

#include "render/core/cache.hpp"
#include "render/geo/ground_space.hpp"

namespace verdure {

/// Finds the pixels of a raster at points of a ground space. It is safe across threads.
class PixelMap {
public:
    /// Stands for the pixel of a point that has none in the raster's CRS.
    static constexpr double kNowherePixel = 1e8;

    /// Longitudes in `crs` lie within 180 degrees of `meridianDegrees`.
    PixelMap(const GroundSpace& ground, const Crs& crs, const dmat3& pixelFromCrs, double meridianDegrees);

    /// PROJ is slow, so it is asked only on a lattice, which is wider for a wider spacing.
    std::vector<dvec2> interpolated(std::span<const dvec2> points, double spacingMetres) const;
    std::vector<dvec2> exact(std::span<const dvec2> points) const;

    dvec2 groundOf(dvec2 pixel) const;

private:
    /// The pixels over one cell of a lattice, as a bilinear function.
    struct Cell {
        dvec2 corner, east, north, twist;
        static size_t bytes() { return 0; }
    };
    Cell makeCell(dvec2 index, double latticeMetres) const;
    Cell cellAt(dvec2 index, double latticeMetres) const;

    CrsTransform crsFromGround_;
    CrsTransform groundFromCrs_;
    dmat3 pixelFromCrs_;
    mutable Cache<std::tuple<double, double, double>, Cell> cells_{"pixel_maps"};
};

}  // namespace verdure
