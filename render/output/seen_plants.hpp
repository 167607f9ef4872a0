#pragma once

#include <functional>

#include "render/output/codec/json_text.hpp"
#include "render/output/shot.hpp"

namespace verdure {

/// Describes each of the frame's plants that has at least so many pixels, as render.json lists it. `use` is
/// given its index among the labels' plants. It is called on several threads at once.
void describeSeenPlants(const Shot& shot, uint32_t leastPixels,
                        const std::function<void(size_t, OrderedJson)>& use);

}  // namespace verdure
