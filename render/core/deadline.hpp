#pragma once

#include <chrono>

#include "render/core/error.hpp"

namespace verdure {

/// When long work must give up. The default is never.
struct Deadline {
    using Clock = std::chrono::steady_clock;
    Clock::time_point at = Clock::time_point::max();

    static Deadline after(double seconds) {
        return {Clock::now() + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds))};
    }

    void check() const {
        if (Clock::now() > at) throw DeadlineError("the render did not finish in the time allowed");
    }
};

}  // namespace verdure
