#include "render/geo/flat_space.hpp"

#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"

namespace verdure {

FlatSpace::FlatSpace(dvec2 centreLonLat)
    : GroundSpace(centreLonLat, Crs::centredOn(centreLonLat), {1, 1, 1, cube::kFaceUnits}, centreLonLat.x) {}

dvec3 FlatSpace::directionOf(dvec2 ground) const {
    return directionFromChart(ground);
}

dvec2 FlatSpace::groundOf(const dvec3& direction) const {
    return chartFromDirection(direction);
}

dmat3 FlatSpace::chartAround(const dvec3& /*direction*/) const {
    return dmat3(1.0);
}

glm::dmat2 FlatSpace::metresPerUnit(dvec2 /*ground*/) const {
    return glm::dmat2(1);
}

void FlatSpace::levelGradients(std::span<const dvec2> /*lattice*/, std::span<vec2> /*gradients*/) const {}

dvec2 FlatSpace::trueNorthAt(dvec2 ground) const {
    return lonLatFromGround.northAt(ground);
}

double FlatSpace::rulingLatitudeDegrees(dvec2 /*lonLat*/) const {
    return centreLonLat().y;
}

std::vector<Box2> FlatSpace::boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const {
    return {withBulge(groundFromCrs(box))};
}

std::vector<Area> FlatSpace::areasOf(const std::vector<Polygon>& polygons) const {
    return {Area(polygons)};
}

std::vector<Area> FlatSpace::circlesAt(dvec2 ground, double radiusMetres) const {
    return {Area(ground, radiusMetres)};
}

float FlatSpace::noiseAt(dvec2 ground, uint32_t seed, const Fractal& fractal) const {
    return fbm(ground, seed, fractal);
}

std::vector<float> FlatSpace::noiseAt(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                                      double spacingMetres) const {
    return fbmOf(points, seed, fractal, spacingMetres);
}

}  // namespace verdure
