// A scene's fog. See docs/ground.md.
#pragma once

#include "render/core/json_reader.hpp"
#include "render/core/math.hpp"

namespace verdure {

constexpr size_t kMaxFogVolumes = 16;

struct FogVolume {
    dvec2 at;  ///< In the scene's CRS.
    double aboveGroundMetres;
    double radiusMetres;
    double heightMetres;
    double visibilityMetres;  ///< At its centre.
};

struct FogSettings {
    std::optional<double> visibilityMetres;  ///< Of exponential distance fog.
    std::optional<dvec2> linearMetres;       ///< Where linear distance fog starts, and where it hides all.
    vec3 colour{1};
    double valleyVisibilityMetres = 250;  ///< Under `fog_top`.
    std::vector<FogVolume> volumes;
};

FogSettings readFog(const JsonReader& object);

}  // namespace verdure
