#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "render/core/error.hpp"

namespace verdure {

/// When long work must give up. The default is never.
struct Deadline {
    using Clock = std::chrono::steady_clock;
    Clock::time_point at = Clock::time_point::max();
    std::stop_token abandoned;  ///< Ends the work early, once nobody waits for it.

    static Deadline after(double seconds) {
        return {Clock::now() + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds))};
    }

    void check() const {
        if (Clock::now() > at) throw DeadlineError("the render did not finish in the time allowed");
        if (abandoned.stop_requested()) throw DeadlineError("the render was abandoned");
    }
};

/// Returns false if the deadline passed, or the work was abandoned, before `holds` became true.
template <typename Predicate>
bool waitFor(std::condition_variable_any& changed, std::unique_lock<std::mutex>& lock,
             const Deadline& deadline, Predicate holds) {
    return changed.wait_until(lock, deadline.abandoned, deadline.at, holds);
}

[[noreturn]] inline void giveUp(const Deadline& deadline) {
    deadline.check();
    throw DeadlineError("the time allowed has run out");
}

}  // namespace verdure
