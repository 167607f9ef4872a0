#pragma once

#include <cstddef>
#include <cstdint>

namespace verdure {

enum class GroundKind : uint8_t { Turf, Soil, Litter, Rock, Scree, Sand, Snow };
constexpr size_t kGroundKinds = 7;

constexpr size_t indexOf(GroundKind kind) {
    return static_cast<size_t>(kind);
}

}  // namespace verdure
