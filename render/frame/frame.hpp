#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "render/core/image.hpp"

namespace verdure {

struct Frame {
    Image image;
    /// What was drawn, by name. Like the picture, a function of the scene and the view alone.
    std::map<std::string, uint64_t> counters;
    std::map<std::string, double> stageMilliseconds;
};

}  // namespace verdure
