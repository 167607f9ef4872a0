#pragma once

#include "render/output/shot.hpp"
#include "render/request/values.hpp"

namespace verdure {

/// The text of render.json: the camera, the sun, what was drawn, and each tree that shows.
std::string frameReport(const Shot& shot);

/// The values of the class layer, by name.
nlohmann::ordered_json classesJson();

/// The view that labels one pixel of another, and nothing else. `pixel` is "x,y" from the top left.
View viewOfPixel(View whole, const Argument& pixel);
/// Where and what that pixel is, as JSON.
std::string pickReport(const Shot& shot);

}  // namespace verdure
