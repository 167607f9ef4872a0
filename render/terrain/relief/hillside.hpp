#pragma once

#include "render/geo/raster/ground_raster.hpp"

namespace verdure {

/// The slope on which a small DEM lies. Beyond its data a raster sinks back to its mean, so a plot would
/// stand on a pedestal if the hillside did not go on.
class Hillside {
public:
    explicit Hillside(const GroundRaster& dem);

    /// How far it decides the height at a distance outside the data. It is 0 for a DEM of a whole landscape.
    float shareAt(float outsideMetres) const;
    /// It levels off some way from the data.
    float heightAt(dvec2 point) const;

private:
    dvec3 centre_{0};
    dvec2 gradient_{0};
    double sideMetres_;
};

}  // namespace verdure
