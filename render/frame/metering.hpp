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

/// Inside a sunny wood, the shade and the patches of sun are further apart than film can show, and cameras
/// bring them together. This gives the share of that distance to take away, in a picture that is exposed
/// `stops` more than open land would be. It does not read the meter's picture, so that `metering=fixed` can
/// give the same.
float rangeCompression(const View& view, float underCanopy, double stops);

}  // namespace verdure
