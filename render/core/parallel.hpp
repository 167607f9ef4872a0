#pragma once

#include <cstddef>
#include <functional>

namespace verdure {

/// Calls `work` for each index below `count`, on all cores, and rethrows the first exception.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

}  // namespace verdure
