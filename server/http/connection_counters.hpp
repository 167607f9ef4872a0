#pragma once

#include <atomic>
#include <cstddef>

namespace verdure::http {

struct ConnectionCounters {
    std::atomic<size_t> open = 0;
    std::atomic<size_t> evicted = 0;  ///< Slow or idle ones that were closed to make room.
};

}  // namespace verdure::http
