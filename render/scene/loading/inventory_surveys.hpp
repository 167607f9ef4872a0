// Gives a scene the years of its tree list.
#pragma once

#include "render/scene/inventory.hpp"
#include "render/scene/loading/grounded_list.hpp"

namespace verdure {

/// Gives the inventory the species and the largest sizes of all the surveys, so that one forest and one
/// camera serve them all. The list's rows must have their species.
void noteAllSurveys(const GroundedList& list, Inventory& inventory);

/// Sets the year of a scene that is otherwise complete. If its list has several surveys, the others are made
/// when they are first asked for.
void addSurveys(Scene& scene, GroundedList list);

}  // namespace verdure
