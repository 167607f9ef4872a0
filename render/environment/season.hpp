#pragma once

#include "render/environment/conditions.hpp"
#include "render/request/request.hpp"

namespace verdure {

/// A season at its most typical, in a land with cold winters.
Season namedSeason(SeasonName name);

/// The time of year that a request asks for. With neither a season nor a date, it is summer in both
/// hemispheres.
gpu::Calendar calendarOf(const Request& request);

/// What a request with no time gets.
Moment summerMorning(double latitudeDegrees);

}  // namespace verdure
