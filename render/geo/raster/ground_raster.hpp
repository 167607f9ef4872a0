#pragma once

#include <span>
#include <vector>

#include "render/geo/ground_space.hpp"
#include "render/geo/raster/raster_pyramid.hpp"
#include "render/geo/raster/raster_survey.hpp"

namespace verdure {

/// A raster on its own grid, in its own CRS, sampled at points of a scene's ground space.
/// A result depends only on its point and the spacing, never on the rest of the batch.
/// `spacingMetres` is the finest detail wanted: 0 for all there is.
class GroundRaster {
public:
    /// Stands for the pixel of a point that has none in the raster's CRS.
    static constexpr double kNowherePixel = 1e8;

    /// `shift` is added to the file's coordinates to give those of `crs`. `ground` must outlive this.
    GroundRaster(std::unique_ptr<RasterFile> file, const Crs& crs, dvec2 shift, const GroundSpace& ground,
                 size_t cacheBytes);

    const RasterFile& file() const { return *file_; }
    const RasterSurvey& survey() const { return survey_; }
    double cellMetres() const { return cellMetres_; }
    const GroundSpace& ground() const { return ground_; }

    /// Catmull-Rom: passes through the cells' values with a continuous slope.
    std::vector<float> smooth(std::span<const dvec2> points, double spacingMetres) const;
    /// Rise over run.
    std::vector<float> slopes(std::span<const dvec2> points, double spacingMetres) const;

    struct LinearSample {
        float value;
        float positive;  ///< The weight of the cells around that hold a value above zero.
    };
    std::vector<LinearSample> linear(std::span<const dvec2> points, double spacingMetres) const;

    /// Distance to the edge of the data; negative inside.
    std::vector<float> metresOutside(std::span<const dvec2> points, double spacingMetres) const;

    std::vector<dvec2> pixelsOf(std::span<const dvec2> points, double spacingMetres) const;
    dvec2 groundOf(dvec2 pixel) const;
    /// Cells of this level, 2^level times as wide as the file's, carry the detail of that spacing.
    int levelFor(double spacingMetres) const;

private:
    template <typename Filter>
    auto filtered(std::span<const dvec2> points, double spacingMetres, Filter filter) const;

    std::vector<dvec2> exactPixelsOf(std::span<const dvec2> points) const;
    void levelPoles(std::span<const dvec2> points, double spacingMetres, std::span<float> values) const;

    const GroundSpace& ground_;
    std::unique_ptr<RasterFile> file_;
    RasterSurvey survey_;
    RasterPyramid pyramid_;
    CrsTransform crsFromGround_;
    CrsTransform groundFromCrs_;
    dmat3 pixelFromCrs_;
    double cellMetres_;
};

}  // namespace verdure
