#pragma once

#include "render/scene/land/ways.hpp"

namespace verdure {

/// One line of a system of rivers, with a level in metres at each of its points.
struct Reach {
    const Way* river;
    std::vector<float> levels;
};

/// Lowers the levels until the water never rises on its way to the system's lowest end.
void drain(std::span<Reach> reaches);

}  // namespace verdure
