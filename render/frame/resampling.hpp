#pragma once

#include <array>

#include "render/core/image.hpp"

namespace verdure {

/// Reads pictures between their pixels, with a cubic filter. Its result never leaves the range of the pixels
/// that it read, so a bright edge has no dark halo.
class Resampler {
public:
    /// The filter reads no further than this from its point.
    static constexpr int kReachPixels = 4;

    /// Pixels' centres lie at halves. `extentPixels` is the width and height that the result stands for.
    Resampler(dvec2 point, dvec2 extentPixels);

    u8vec4 of(const Image& picture) const;
    vec3 of(const Grid<vec3>& radiance) const;

private:
    struct Taps {
        Taps(double point, double extentPixels);

        int first;
        int count;
        std::array<float, 2 * kReachPixels> weights{};
    };

    template <typename Pixel, typename Read>
    vec4 filter(const Grid<Pixel>& picture, Read read) const;

    Taps across_;
    Taps down_;
};

}  // namespace verdure
