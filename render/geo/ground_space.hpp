#pragma once

#include <vector>

#include "render/geo/crs.hpp"

namespace verdure {

/// A scene's own space, whatever CRS its data came in. Quads and plants live here. For a region it is metres
/// east and north of its centre, and for a planet the faces of cube.hpp.
///
/// Slopes, leans and bearings at a point are given in its level frame, which in a region is the space's own.
class GroundSpace {
public:
    enum class Extent : uint8_t { Region, Planet };

    /// A planet's centre is only where its maps take their sun.
    explicit GroundSpace(dvec2 centreLonLat, Extent extent = Extent::Region);

    dvec2 centreLonLat() const { return centreLonLat_; }
    const Crs& crs() const { return crs_; }
    bool isPlanet() const { return crs_.isCube(); }

    /// On the globe: for a planet that of globe.hpp, and for a region one with its centre on the z axis.
    dvec3 directionOf(dvec2 ground) const;
    dvec2 groundOf(const dvec3& direction) const;

    /// From a step in this space to metres in the level frame.
    glm::dmat2 metresPerUnit(dvec2 ground) const;
    double squareMetresPerUnit(dvec2 ground) const { return glm::determinant(metresPerUnit(ground)); }

    /// Boxes of this space that between them hold all of a box in another CRS: one for each face it touches.
    std::vector<Box2> boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const;

private:
    dvec2 centreLonLat_;
    Crs crs_;

public:
    const CrsTransform lonLatFromGround;
    const CrsTransform groundFromLonLat;
};

}  // namespace verdure
