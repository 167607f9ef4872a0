#pragma once

#include "render/core/math.hpp"

namespace verdure {

/// The sun's azimuth, clockwise from true north, and its elevation without refraction, in degrees.
/// `daysSince1970` is in universal time, with the time of day as its fraction.
dvec2 sunDegreesAt(dvec2 lonLat, double daysSince1970);

}  // namespace verdure
