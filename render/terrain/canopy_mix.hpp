// Which of a flora's trees the far canopy stands in for.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// For a whole scene. A planet gets the commonest tree of each of the canopy's four kinds.
CanopyMix canopyMixOf(const Scene& scene);

/// For the land round a point of a planet. Nearby points share their answer.
CanopyMix canopyMixAround(const Scene& scene, dvec2 point);

}  // namespace verdure
