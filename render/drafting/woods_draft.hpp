// The part of a drafted scene that says how to read rasters of tree cover and of canopy heights.
#pragma once

#include "render/drafting/ground_draft.hpp"

namespace verdure {

/// Writes the cover's file and scale. Throws InputError, naming --cover-max, if the scale is not clear.
void stateCover(const DataFlags& flags, const GroundDraft& draft);

/// Adds the canopy's unit and codes to the keys that its flags gave.
void stateCanopy(const DataFlags& flags, const GroundDraft& draft);

}  // namespace verdure
