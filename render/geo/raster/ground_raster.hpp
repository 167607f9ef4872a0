#pragma once

#include <span>
#include <vector>

#include "render/geo/ground_space.hpp"
#include "render/geo/raster/pixel_map.hpp"
#include "render/geo/raster/raster_pyramid.hpp"
#include "render/geo/raster/raster_summary.hpp"

namespace verdure {

/// A raster on its own grid, in its own CRS, sampled at points of a scene's ground space.
/// A result depends only on its point and the spacing, never on the rest of the batch.
/// `spacingMetres` is the finest detail wanted: 0 for all there is.
class GroundRaster {
public:
    static constexpr double kNowherePixel = PixelMap::kNowherePixel;

    /// Points that have been found in the raster, for a caller that takes several samples at them.
    struct Located {
        std::vector<dvec2> pixels;
        int level;
    };

    /// `shift` is added to the file's coordinates to give those of `crs`. `ground` must outlive this.
    GroundRaster(std::unique_ptr<RasterFile> file, const Crs& crs, dvec2 shift, const GroundSpace& ground);

    const RasterFile& file() const { return *file_; }
    const RasterSummary& summary() const { return summary_; }
    double cellMetres() const { return cellMetres_; }
    const GroundSpace& ground() const { return ground_; }

    Located locate(std::span<const dvec2> points, double spacingMetres) const {
        return {pixelsOf(points, spacingMetres), levelFor(spacingMetres)};
    }

    /// A Catmull-Rom spline, which passes through the cells' values with a continuous slope. Only the first
    /// form levels the poles of a raster that wraps round the globe.
    std::vector<float> smooth(std::span<const dvec2> points, double spacingMetres) const;
    std::vector<float> smooth(const Located& points) const;

    /// Rise over run.
    std::vector<float> slopes(const Located& points) const;

    struct LinearSample {
        float value;
        float positive;  ///< The weight of the cells around that hold a value above zero.
    };
    std::vector<LinearSample> linear(std::span<const dvec2> points, double spacingMetres) const;

    /// The distance to the edge of the data, which is negative inside. It is clamped to `rangeMetres`, and
    /// is quick if all the points lie beyond one end of that.
    std::vector<float> metresOutside(std::span<const dvec2> points, double spacingMetres,
                                     vec2 rangeMetres) const;

    std::vector<dvec2> pixelsOf(std::span<const dvec2> points, double spacingMetres) const;
    dvec2 groundOf(dvec2 pixel) const { return map_.groundOf(pixel); }
    /// Cells of this level, 2^level times as wide as the file's, carry the detail of that spacing.
    int levelFor(double spacingMetres) const;

private:
    template <typename Filter>
    auto filtered(const Located& points, Filter filter) const;
    /// Bounds metresOutside over a box, from below and from above.
    dvec2 metresOutsideOver(const Box2& ground, double spacingMetres) const;
    void levelPoles(std::span<const dvec2> points, double spacingMetres, std::span<float> values) const;

    const GroundSpace& ground_;
    std::unique_ptr<RasterFile> file_;
    RasterSummary summary_;
    RasterPyramid pyramid_;
    PixelMap map_;
    bool interpolatesPixels_;  ///< No lattice could follow the date line or a pole of a planet.
    double cellMetres_;
};

}  // namespace verdure
