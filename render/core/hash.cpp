#include "render/core/hash.hpp"

#include <xxhash.h>

namespace verdure {

uint64_t hashBytes(std::string_view bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace verdure
