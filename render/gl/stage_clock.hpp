#pragma once

#include <glad/gl.h>

#include <chrono>
#include <map>
#include <string>

namespace verdure::gl {

/// Splits a frame's time among its stages. It waits for the device at each, since llvmpipe's timer queries
/// read 0 for dispatches.
class StageClock {
public:
    explicit StageClock(std::map<std::string, double>& milliseconds) : milliseconds_(milliseconds) {}

    /// Charges the time since the last call to `stage`.
    void finished(const std::string& stage) {
        glFinish();
        const Clock::time_point now = Clock::now();
        milliseconds_[stage] += std::chrono::duration<double, std::milli>(now - last_).count();
        last_ = now;
    }

private:
    using Clock = std::chrono::steady_clock;
    std::map<std::string, double>& milliseconds_;
    Clock::time_point last_ = Clock::now();
};

}  // namespace verdure::gl
