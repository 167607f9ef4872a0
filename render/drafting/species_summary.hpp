#pragma once

#include <string>

#include "render/species/species.hpp"

namespace verdure {

/// What a species or a model is, in lines like those of a scene's summary.
std::string speciesSummary(const Species& species);

}  // namespace verdure
