// Meeus, Astronomical Algorithms: the sun to 0.01 degrees (chapter 25), sidereal time (12) and
// horizontal coordinates (13). NOAA's solar calculator uses the same series.
#include "render/environment/sun.hpp"

#include <cmath>

namespace verdure {
namespace {

constexpr double kJ2000DaysSince1970 = 10957.5;

double sinDegrees(double degrees) {
    return std::sin(glm::radians(degrees));
}

double eclipticLongitudeDegrees(double centuries) {
    constexpr double kAberrationDegrees = 0.00569;
    const double meanLongitude = 280.46646 + centuries * (36000.76983 + centuries * 0.0003032);
    const double meanAnomaly = 357.52911 + centuries * (35999.05029 - centuries * 0.0001537);
    const double equationOfCentre = (1.914602 - 0.004817 * centuries) * sinDegrees(meanAnomaly) +
                                    0.019993 * sinDegrees(2 * meanAnomaly) +
                                    0.000289 * sinDegrees(3 * meanAnomaly);
    return meanLongitude + equationOfCentre - kAberrationDegrees;
}

/// A unit vector, with x towards the March equinox and z towards the pole.
dvec3 equatorialSun(double daysSinceJ2000) {
    const double centuries = daysSinceJ2000 / 36525;
    const double longitude = glm::radians(eclipticLongitudeDegrees(centuries));
    const double obliquity = glm::radians(23.439291 - 0.0130042 * centuries);
    return {std::cos(longitude), std::sin(longitude) * std::cos(obliquity),
            std::sin(longitude) * std::sin(obliquity)};
}

}  // namespace

dvec2 sunDegreesAt(dvec2 lonLat, double daysSince1970) {
    const double days = daysSince1970 - kJ2000DaysSince1970;
    const double siderealTime = glm::radians(280.46061837 + 360.98564736629 * days + lonLat.x);
    const double latitude = glm::radians(lonLat.y);
    const dvec3 east(-std::sin(siderealTime), std::cos(siderealTime), 0);
    const dvec3 up(std::cos(latitude) * dvec2(east.y, -east.x), std::sin(latitude));
    const dvec3 local = equatorialSun(days) * dmat3(east, glm::cross(up, east), up);
    return {glm::mod(glm::degrees(std::atan2(local.x, local.y)), 360.0),
            glm::degrees(std::atan2(local.z, glm::length(dvec2(local))))};
}

}  // namespace verdure
