#include "render/geo/globe.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

/// 1 + the cosine of the angle from the z axis, which the chart and the swing divide by.
double fromAntipode(const dvec3& direction) {
    return std::max(1 + direction.z, 1e-9);
}

}  // namespace

dvec3 directionFromLonLat(dvec2 lonLat) {
    const dvec2 radians = glm::radians(lonLat);
    return {std::cos(radians.y) * dvec2(std::cos(radians.x), std::sin(radians.x)), std::sin(radians.y)};
}

dvec2 lonLatFromDirection(const dvec3& direction) {
    return glm::degrees(
        dvec2(std::atan2(direction.y, direction.x), std::atan2(direction.z, glm::length(dvec2(direction)))));
}

dmat3 eastNorthUp(dvec2 lonLat) {
    const dvec3 up = directionFromLonLat(lonLat);
    const dvec3 east = directionFromLonLat({lonLat.x + 90, 0});
    return {east, glm::cross(up, east), up};
}

dmat3 swingTo(const dvec3& up) {
    const dvec3 halfway(dvec2(up) / fromAntipode(up), 1);
    return {dvec3(1, 0, 0) - up.x * halfway, dvec3(0, 1, 0) - up.y * halfway, up};
}

dvec2 chartFromDirection(const dvec3& direction) {
    return 2 * kEarthRadiusMetres * dvec2(direction) / fromAntipode(direction);
}

dvec3 directionFromChart(dvec2 metres) {
    const dvec2 tangent = metres / (2 * kEarthRadiusMetres);
    const double squared = glm::dot(tangent, tangent);
    return dvec3(2.0 * tangent, 1 - squared) / (1 + squared);
}

}  // namespace verdure
