#pragma once

#include "render/species/recipe.hpp"
#include "shaders/records.h"

namespace verdure {

/// The flags that every instance of a species has on the device.
inline uint32_t flagsOf(const Species& species) {
    const Habit habit = species.recipe->habit;
    return (isStone(habit) ? gpu::kIsStone : 0) | (habit == Habit::Rubble ? gpu::kHasNoCard : 0);
}

}  // namespace verdure
