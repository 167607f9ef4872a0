#pragma once

#include "render/core/slot_table.hpp"
#include "render/gl/device.hpp"
#include "render/gl/submission.hpp"

namespace verdure {

/// The ways of drawing that suit one kind of device better than another. The pictures differ only by
/// rounding.
struct DrawingPolicy {
    gl::Submission submission = gl::Submission::Streamed;
    /// Whether compute shaders plot the cards and clear the targets. A GPU that is made for computing gives
    /// the rasteriser only a few of its multiprocessors: an H100 gives it 4 of 132. On llvmpipe there is
    /// nothing to gain, since plotting only the depths of splats takes 45% as long as drawing them.
    bool prefersCompute = true;
    SpareSlots spareTiles = SpareSlots::Many;

    static DrawingPolicy suiting(const gl::DeviceInfo& device) {
        if (device.isLlvmpipe())
            return {.submission = gl::Submission::Stepwise,
                    .prefersCompute = false,
                    .spareTiles = SpareSlots::Few};
        return {.spareTiles = device.software ? SpareSlots::Few : SpareSlots::Many};
    }
};

}  // namespace verdure
