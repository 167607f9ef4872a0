// All randomness is an integer hash of a seed and a place, so it is the same on every machine.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace verdure {

/// The finaliser of MurmurHash3: every input bit affects every output bit.
constexpr uint32_t mixBits(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

template <typename... Integers>
constexpr uint32_t hashOf(uint32_t seed, Integers... values) {
    ((seed = mixBits(seed * 0x9e3779b1U + static_cast<uint32_t>(values) + 0x7f4a7c15U)), ...);
    return seed;
}

/// In [0, 1).
constexpr float unitFloat(uint32_t hash) {
    return static_cast<float>(hash >> 8) * 0x1p-24F;
}

/// A digest of content, for cache keys and revisions.
uint64_t hashBytes(std::string_view bytes, uint64_t seed = 0);

/// A digest of numbers, vectors and other values that hold no padding and no pointers.
template <typename... Values>
uint64_t hashValues(uint64_t seed, const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    ((seed = hashBytes({reinterpret_cast<const char*>(&values), sizeof(values)}, seed)), ...);
    return seed;
}

/// A stream of random numbers. Draw at most once among a call's arguments: their order is the compiler's
/// choice.
class Random {
public:
    explicit constexpr Random(uint32_t seed) : seed_(seed) {}

    constexpr uint32_t bits() { return hashOf(seed_, count_++); }
    constexpr float unit() { return unitFloat(bits()); }
    constexpr float between(float low, float high) { return low + (high - low) * unit(); }

    /// Nearly normal, with unit deviation; never beyond 3.
    constexpr float bell() {
        const uint32_t hash = bits();
        return static_cast<float>((hash & 1023) + (hash >> 10 & 1023) + (hash >> 20 & 1023)) / 511.5F - 3;
    }

private:
    uint32_t seed_;
    uint32_t count_ = 0;
};

}  // namespace verdure
