#pragma once

#include <chrono>

#include "render/core/error.hpp"

namespace verdure {

/// When long work must give up. The default is never.
struct Deadline {
    using Clock = std::chrono::steady_clock;
    Clock::time_point at = Clock::time_point::max();

    void check() const {
        if (Clock::now() > at) throw DeadlineError("the render did not finish in the time allowed");
    }
};

}  // namespace verdure
