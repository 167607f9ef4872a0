// The sun, air and time of year of one picture, as plain values.
#pragma once

#include <cstdint>
#include <optional>

#include "render/core/math.hpp"
#include "shaders/climate.h"

namespace verdure {

struct Sun {
    double azimuthDegrees = 180;  ///< Clockwise from true north.
    double elevationDegrees = 45;
    dvec3 direction{0, 0, 1};  ///< Towards the sun, in the world.
};

using gpu::Season;

struct Wind {
    double speedMetresPerSecond = 0;
    dvec2 downwind{1, 0};  ///< A unit vector in the world.
    double gust = 0.4;
    double timeSeconds = 0;
    double periodSeconds = 0;  ///< After which all motion repeats; 0 for never.
};

struct Weather {
    double visibilityMetres = 60000;
    double cloudCover = 0;
    std::optional<double> fogTopMetres;  ///< Above the sea.
    int64_t daysSince1970 = 0;           ///< Each day has clouds of its own.
};

}  // namespace verdure
