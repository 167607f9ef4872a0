#pragma once

#include "render/environment/conditions.hpp"
#include "render/request/request.hpp"

namespace verdure {

/// A season at its most typical, wherever the scene lies.
Season namedSeason(SeasonName name);

/// The same, as far as a latitude has seasons.
Season namedSeasonAt(SeasonName name, double latitudeDegrees);

/// The hemispheres are half a year apart, and in the tropics it is always summer.
Season seasonOn(int dayOfYear, double latitudeDegrees);

}  // namespace verdure
