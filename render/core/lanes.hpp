// Four values worked out at once, with no branches. GCC and Clang make these SSE2 or NEON.
#pragma once

#include <bit>
#include <cstring>

#include "render/core/math.hpp"

/// Compiles a function once for each width of vector, and picks one as the program starts. All give the same
/// bits, since no multiplication and addition are fused.
#ifdef __x86_64__
#define VERDURE_WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VERDURE_WIDEST_VECTORS
#endif

namespace verdure {

constexpr int kLanes = 4;
using Floats [[gnu::vector_size(16)]] = float;
/// A comparison gives -1 where it holds, and 0 elsewhere.
using Ints [[gnu::vector_size(16)]] = int32_t;

inline Floats lanesOf(vec4 value) {
    return std::bit_cast<Floats>(value);
}

inline vec4 vectorOf(Floats lanes) {
    return std::bit_cast<vec4>(lanes);
}

inline Floats lanesFrom(const float& first) {
    Floats lanes;
    std::memcpy(&lanes, &first, sizeof(lanes));
    return lanes;
}

/// Replaces those of the values from `first` on for which `where` holds.
template <typename Value, typename Lanes>
void storeWhere(Ints where, Lanes values, Value& first) {
    Lanes stored;
    std::memcpy(&stored, &first, sizeof(stored));
    stored = where != 0 ? values : stored;
    std::memcpy(&first, &stored, sizeof(stored));
}

inline Ints floored(Floats values) {
    const Ints truncated = __builtin_convertvector(values, Ints);
    return truncated + (__builtin_convertvector(truncated, Floats) > values);
}

/// Values in [0, 1] as bytes.
inline u8vec4 quantised(Floats unit) {
    const Floats low = unit > 0 ? unit : 0;
    using Bytes [[gnu::vector_size(4)]] = uint8_t;
    const Ints whole = __builtin_convertvector((low < 1 ? low : 1) * 255 + 0.5F, Ints);
    return std::bit_cast<u8vec4>(__builtin_convertvector(whole, Bytes));
}

}  // namespace verdure
