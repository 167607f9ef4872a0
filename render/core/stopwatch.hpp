#pragma once

#include <chrono>
#include <utility>

namespace verdure {

class Stopwatch {
public:
    double milliseconds() const { return Milliseconds(Clock::now() - start_).count(); }

    /// Reads it, and starts it again.
    double lapMilliseconds() {
        const Clock::time_point now = Clock::now();
        return Milliseconds(now - std::exchange(start_, now)).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    Clock::time_point start_ = Clock::now();
};

}  // namespace verdure
