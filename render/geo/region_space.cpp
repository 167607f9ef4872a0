#include "render/geo/region_space.hpp"

#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"

namespace verdure {

RegionSpace::RegionSpace(dvec2 centreLonLat)
    : GroundSpace(centreLonLat, Crs::centredOn(centreLonLat), {1, 1, 1, cube::kFaceUnits}, centreLonLat.x) {}

dvec3 RegionSpace::directionOf(dvec2 ground) const {
    return directionFromChart(ground);
}

dvec2 RegionSpace::groundOf(const dvec3& direction) const {
    return chartFromDirection(direction);
}

dmat3 RegionSpace::chartAround(const dvec3& /*direction*/) const {
    return dmat3(1.0);
}

glm::dmat2 RegionSpace::metresPerUnit(dvec2 /*ground*/) const {
    return glm::dmat2(1);
}

void RegionSpace::levelGradients(std::span<const dvec2> /*lattice*/, std::span<vec2> /*gradients*/) const {}

dvec2 RegionSpace::trueNorthAt(dvec2 ground) const {
    return lonLatFromGround.northAt(ground);
}

double RegionSpace::rulingLatitudeDegrees(dvec2 /*lonLat*/) const {
    return centreLonLat().y;
}

std::vector<Box2> RegionSpace::boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const {
    return {withBulge(groundFromCrs(box))};
}

std::vector<Area> RegionSpace::areasOf(const std::vector<Polygon>& polygons) const {
    return {Area(polygons)};
}

std::vector<Area> RegionSpace::circlesAt(dvec2 ground, double radiusMetres) const {
    return {Area(ground, radiusMetres)};
}

float RegionSpace::noiseAt(dvec2 ground, uint32_t seed, const Fractal& fractal) const {
    return fbm(ground, seed, fractal);
}

std::vector<float> RegionSpace::noiseAt(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                                        double spacingMetres) const {
    return fbmOf(points, seed, fractal, spacingMetres);
}

}  // namespace verdure
