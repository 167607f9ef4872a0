// A camera's light meter. It reads a small picture of its own, so the exposure is the same for every piece,
// size, quality and frame of a view.
#pragma once

#include "render/core/grid.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// The meter's picture has two samples across each pixel.
constexpr int kMeterSamplesAcross = 2;

/// Sees the same as `camera`, with few pixels.
Camera meterCameraOf(const Camera& camera);

/// The stops to add to `fixedExposure`, in whole hundredths. Each pixel of `sums` holds its radiance times
/// its coverage, and that coverage.
double meteredStops(const Grid<vec4>& sums, float fixedExposure, const View& view);

}  // namespace verdure
