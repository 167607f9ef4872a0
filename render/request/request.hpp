// What a caller asked for, checked for form and range but not yet against a scene.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "render/core/math.hpp"

namespace verdure {

enum class Datum : uint8_t { Ground, Sea };
enum class Projection : uint8_t { Perspective, Orthographic };
enum class Quality : uint8_t { Draft, Standard, High, Reference };
enum class SeasonName : uint8_t { Spring, Summer, Autumn, Winter };

struct Background {
    enum class Kind : uint8_t { Sky, Transparent, Colour };
    Kind kind = Kind::Sky;
    u8vec4 srgb{0};  ///< All zero unless the kind is Colour.
};

struct Request {};

}  // namespace verdure
