#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "render/core/image.hpp"
#include "render/frame/labels.hpp"

namespace verdure {

using Counters = std::map<std::string, uint64_t>;

struct Frame {
    Image image;  ///< This, the radiance and the labels are empty unless the view asks for them.
    /// What was drawn, by name. Like the picture, a function of the scene and the view alone.
    Counters counters;
    std::map<std::string, double> stageMilliseconds;
    std::vector<Image> following;  ///< An animation's frames after `image`.
    Labels labels;
    Grid<vec3> radiance;
    vec3 sunIrradiance{0};    ///< On a surface that faces the sun, in the units of `radiance`.
    double meteredStops = 0;  ///< What `metering=auto` added to the exposure.
};

}  // namespace verdure
