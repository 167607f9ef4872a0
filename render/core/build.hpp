#pragma once

#include <cstdint>

namespace verdure {

/// A digest of the sources and the compiler that this program was built from. Any other build may draw other
/// pixels, so this belongs in the key of everything that outlives the process.
uint64_t buildHash();

}  // namespace verdure
