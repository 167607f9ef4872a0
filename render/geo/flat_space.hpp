#pragma once

#include "render/geo/ground_space.hpp"

namespace verdure {

/// Metres east and north of the centre of a scene that is not a planet.
class FlatSpace final : public GroundSpace {
public:
    explicit FlatSpace(dvec2 centreLonLat);

    dvec3 directionOf(dvec2 ground) const override;
    dvec2 groundOf(const dvec3& direction) const override;
    dmat3 chartAround(const dvec3& direction) const override;
    glm::dmat2 metresPerUnit(dvec2 ground) const override;
    void levelGradients(std::span<const dvec2> lattice, std::span<vec2> gradients) const override;
    dvec2 trueNorthAt(dvec2 ground) const override;
    double rulingLatitudeDegrees(dvec2 lonLat) const override;
    std::vector<Box2> boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const override;
    std::vector<Area> areasOf(const std::vector<Polygon>& polygons) const override;
    std::vector<Area> circlesAt(dvec2 ground, double radiusMetres) const override;
    float noiseAt(dvec2 ground, uint32_t seed, const Fractal& fractal) const override;
    std::vector<float> noiseAt(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                               double spacingMetres) const override;
};

}  // namespace verdure
