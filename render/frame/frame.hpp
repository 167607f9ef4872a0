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
    Image image;  ///< Empty unless the view is shaded, as `labels` are unless it is labelled.
    /// What was drawn, by name. Like the picture, a function of the scene and the view alone.
    Counters counters;
    std::map<std::string, double> stageMilliseconds;
    std::vector<Image> following;  ///< An animation's frames after `image`.
    Labels labels;
};

}  // namespace verdure
