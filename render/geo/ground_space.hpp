#pragma once

#include <vector>
#include "render/core/noise.hpp"
#include "render/geo/area.hpp"
#include "render/geo/crs.hpp"

namespace verdure {

/// A scene's own space, whatever CRS its data came in. Quads and plants live here. It is a FlatSpace or a
/// PlanetSpace, and code that uses it need not know which.
///
/// Slopes, leans and bearings at a point are given in its level frame, which in a flat scene is the space's
/// own.
class GroundSpace {
public:
    struct Shape {
        int faces;  ///< Each is the root of a quadtree: see cube.hpp.
        double mostUnitsPerMetre;
        double mostSquareMetresPerUnit;
        double widestLevelUnits;  ///< One level frame serves a square this wide.
    };

    virtual ~GroundSpace() = default;
    GroundSpace(const GroundSpace&) = delete;
    GroundSpace& operator=(const GroundSpace&) = delete;

    dvec2 centreLonLat() const { return centreLonLat_; }
    const Crs& crs() const { return crs_; }
    const Shape& shape() const { return shape_; }
    /// This is for choices that are made once, as a scene opens or a camera is placed.
    bool isPlanet() const { return crs_.isCube(); }

    /// A planet's globe is that of globe.hpp, and a flat scene's has its centre on the z axis.
    virtual dvec3 directionOf(dvec2 ground) const = 0;
    virtual dvec2 groundOf(const dvec3& direction) const = 0;
    /// East, north and up on that globe, at a place near `direction` that nearby directions share.
    virtual dmat3 chartAround(const dvec3& direction) const = 0;

    /// The matrix turns a step in this space into metres in the level frame.
    virtual glm::dmat2 metresPerUnit(dvec2 ground) const = 0;
    double squareMetresPerUnit(dvec2 ground) const { return glm::determinant(metresPerUnit(ground)); }
    /// Turns rises along this space's axes, at the points of a lattice, into those in the level frame.
    virtual void levelGradients(std::span<const dvec2> lattice, std::span<vec2> gradients) const = 0;
    /// A unit vector in the level frame. At a pole it is that of the meridian of Greenwich.
    virtual dvec2 trueNorthAt(dvec2 ground) const = 0;
    /// The latitude whose seasons and map scale apply at a place. All of a flat scene shares its centre's.
    virtual double rulingLatitudeDegrees(dvec2 lonLat) const = 0;

    /// Boxes of this space that between them hold all of a box in another CRS, one on each face it touches.
    virtual std::vector<Box2> boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const = 0;
    /// These also give one area on each face that the shape touches.
    virtual std::vector<Area> areasOf(const std::vector<Polygon>& polygons) const = 0;
    virtual std::vector<Area> circlesAt(dvec2 ground, double radiusMetres) const = 0;

    /// fBm over the ground, with wavelengths in metres and no seams.
    virtual float noiseAt(dvec2 ground, uint32_t seed, const Fractal& fractal) const = 0;
    virtual std::vector<float> noiseAt(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                                       double spacingMetres) const = 0;

protected:
    /// Longitudes come out within 180 degrees of `meridianDegrees`.
    GroundSpace(dvec2 centreLonLat, Crs crs, const Shape& shape, double meridianDegrees)
        : centreLonLat_(centreLonLat),
          crs_(std::move(crs)),
          shape_(shape),
          lonLatFromGround(crs_, Crs::lonLat(), meridianDegrees),
          groundFromLonLat(Crs::lonLat(), crs_) {}

    /// The edges of a box's image bulge between the points at which they were sampled.
    static Box2 withBulge(const Box2& box) { return box.grown(1 + 0.001 * glm::length(box.size())); }

private:
    dvec2 centreLonLat_;
    Crs crs_;
    Shape shape_;

public:
    const CrsTransform lonLatFromGround;
    const CrsTransform groundFromLonLat;
};

}  // namespace verdure
