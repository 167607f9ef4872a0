#pragma once

#include "render/frame/frame.hpp"
#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// A frame, with what it was drawn from.
struct Shot {
    const Scene& scene;
    const View& view;
    const Frame& frame;
    std::string crs;  ///< Of the positions in an answer: an authority's code, or empty for the scene's.
    /// What a PNG records, as requestInFormat gave it. A tile has none.
    const Request* request = nullptr;
};

}  // namespace verdure
