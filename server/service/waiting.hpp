// What all of the server's queues have in common.
#pragma once

#include <condition_variable>
#include <mutex>

#include "render/core/deadline.hpp"

namespace verdure::service {

/// The same work may be accepted later.
class OverloadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    static OverloadError queueFull() { return OverloadError("the queue is full; try again shortly"); }
};

/// False if the deadline passed or the work was abandoned first.
template <typename Predicate>
bool waitFor(std::condition_variable_any& changed, std::unique_lock<std::mutex>& lock,
             const Deadline& deadline, Predicate holds) {
    return changed.wait_until(lock, deadline.abandoned, deadline.at, holds);
}

[[noreturn]] inline void giveUp(const Deadline& deadline) {
    deadline.check();
    throw DeadlineError("the time allowed has run out");
}

}  // namespace verdure::service
