#pragma once

#include "render/core/memory_budget.hpp"

namespace verdure::test {

/// While this lives, the process's caches keep nothing that is not in use.
class NoRoomToCache {
    Reservation everything_{"test", MemoryBudget::ofProcess().limitBytes()};
};

}  // namespace verdure::test
