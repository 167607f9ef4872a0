#pragma once

#include "render/drafting/ground_draft.hpp"

namespace verdure {

/// States the files of roads and rivers, and their columns. Returns the flags of the trees without those
/// columns.
TreeFlags stateWays(const DataFlags& flags, const GroundDraft& draft);

}  // namespace verdure
