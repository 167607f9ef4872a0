// The kinds of relief. Each keeps what it needs of the scene that it is made from.
#pragma once

#include <memory>
#include "render/terrain/relief.hpp"

namespace verdure {

std::shared_ptr<const Relief> levelRelief(const LevelElevation& level);

std::shared_ptr<const Relief> noiseRelief(const Scene& scene, const NoiseElevation& shape);

/// Follows the scene's DEM, with made-up hills beyond it if the scene has scenery.
std::shared_ptr<const Relief> rasterRelief(const Scene& scene);

/// Adds made-up mountains below the resolution of a planet's data.
std::shared_ptr<const Relief> planetRelief(const Scene& scene);

}  // namespace verdure
