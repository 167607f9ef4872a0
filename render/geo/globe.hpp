// The Earth as a sphere. A direction is a unit vector from its centre.
#pragma once

#include "render/core/math.hpp"
#include "shaders/shared.h"

namespace verdure {

constexpr double kEarthRadiusMetres = gpu::kEarthRadiusMetres;

/// x points at longitude 0 on the equator, and z at the north pole.
dvec3 directionFromLonLat(dvec2 lonLat);
dvec2 lonLatFromDirection(const dvec3& direction);
/// Its columns, at a place.
dmat3 eastNorthUp(dvec2 lonLat);

/// The least rotation that takes the z axis to `up`. Its columns are the stereographic chart's axes there.
dmat3 swingTo(const dvec3& up);

/// The stereographic chart about the z axis: conformal, and true to size at its centre.
dvec2 chartFromDirection(const dvec3& direction);
dvec3 directionFromChart(dvec2 metres);

}  // namespace verdure
