#pragma once

#include "render/geo/crs.hpp"

namespace verdure {

/// A scene's own space: metres east and north of its centre, whatever CRS its data came in.
/// Quads and plants live here.
class GroundSpace {
public:
    explicit GroundSpace(dvec2 centreLonLat)
        : centreLonLat_(centreLonLat),
          crs_(Crs::centredOn(centreLonLat)),
          lonLatFromGround(crs_, Crs::lonLat(), centreLonLat.x),
          groundFromLonLat(Crs::lonLat(), crs_) {}

    dvec2 centreLonLat() const { return centreLonLat_; }
    const Crs& crs() const { return crs_; }

private:
    dvec2 centreLonLat_;
    Crs crs_;

public:
    const CrsTransform lonLatFromGround;
    const CrsTransform groundFromLonLat;
};

}  // namespace verdure
