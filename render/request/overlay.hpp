#pragma once

#include "render/request/request.hpp"

namespace verdure {

/// `base` with the parameters of `over` in place of its own, and without those that would undo them.
/// The result may hold eye, target and angles at once: the angles then turn what the first two aim.
Request overlay(Request base, const Request& over);

}  // namespace verdure
