#pragma once

#include "render/core/deadline.hpp"
#include "render/frame/frame.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// Joins the frames of a view's faces into its own frame, which has each layer that they have. Pictures are
/// filtered, and labels take the nearest pixel. The counters, times and exposure are those of the first face.
Frame stitch(const View& view, std::vector<Frame> faces, const Deadline& deadline);

}  // namespace verdure
