// What a forester reads from a fisheye picture of the canopy.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "render/frame/labels.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// The `canopy` of render.json, from the classes of an upward fisheye.
nlohmann::ordered_json canopyJson(const View& view, const Grid<PixelClass>& classes);

}  // namespace verdure
