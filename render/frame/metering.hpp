// A camera's light meter. It reads a small picture of its own, so the exposure is the same for every piece,
// size, quality and frame of a view.
#pragma once

#include <span>

#include "render/view/view.hpp"

namespace verdure {

/// The meter's picture has two samples across each pixel.
constexpr int kMeterSamplesAcross = 2;

/// Between them they see the same as the view, with few pixels. There are none if the view is not metered.
std::vector<Camera> meterCamerasOf(const View& view);

/// The stops to add to `fixedExposure`, in whole hundredths. Each pixel of `sums` holds its radiance times
/// its coverage, and that coverage.
double meteredStops(std::span<const vec4> sums, float fixedExposure, const View& view);

}  // namespace verdure
