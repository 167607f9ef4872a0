#pragma once

#include "render/geo/raster/ground_raster.hpp"

namespace verdure {

/// The slope on which a small DEM lies. Beyond its data a raster sinks back to its mean, so a plot would
/// stand on a pedestal if the hillside did not go on.
class Hillside {
public:
    explicit Hillside(const GroundRaster& dem);

    /// Changes the heights that the raster alone gives, at those of the points that lie outside its data.
    /// Round the DEM of a whole landscape they stay as they are.
    void extend(std::span<const dvec2> points, std::span<const float> outsideMetres, double spacingMetres,
                std::span<float> heights) const;

private:
    /// The plane levels off some way from the data.
    double planeAt(dvec2 point) const;
    double smallness() const { return 1 - glm::smoothstep(900.0, 1800.0, sideMetres_); }

    const GroundRaster& dem_;
    dvec3 centre_{0};
    dvec2 gradient_{0};
    double sideMetres_;
};

}  // namespace verdure
