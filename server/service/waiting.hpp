// What all of the server's queues have in common.
#pragma once

#include "render/core/deadline.hpp"

namespace verdure::service {

/// The same work may be accepted later.
class OverloadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    static OverloadError queueFull() { return OverloadError("the queue is full; try again shortly"); }
};

}  // namespace verdure::service
