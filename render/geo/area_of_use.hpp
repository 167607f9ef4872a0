#pragma once

#include "render/geo/crs.hpp"

namespace verdure {

/// Whether a point of a CRS is a place on Earth, and not far beyond the area that the CRS was made for.
bool isUsablePoint(const Crs& crs, dvec2 point);

}  // namespace verdure
