// What all the pieces of a picture share: its light, its weather, and the season's look.
#pragma once

#include "render/environment/daylight.hpp"
#include "render/frame/model_index.hpp"
#include "render/view/view.hpp"
#include "shaders/blocks.h"
#include "shaders/records.h"

namespace verdure {

struct Ambience {
    std::shared_ptr<const Daylight> daylight;
    gpu::LightBlock light;
    std::optional<gpu::FogBlock> fog;
    gpu::CloudBlock clouds;
    gpu::GlobeBlock globe;
    gpu::LandBlock land;  ///< It lacks what depends on a plan, and on the forest's shapes.
    std::vector<gpu::SpeciesRecord> species;
    float underCanopy = 0;  ///< It is 0 for an eye in the open, and 1 on the floor of a closed stand.
};

/// The point whose trees the far canopy shows. A planet's wide views have none, and nor have its tiles, which
/// must match.
std::optional<dvec2> focusOfCanopy(const View& view);

/// The season of a picture's plants: summer where it spans latitudes that differ, for shaders to tint.
Season seasonOfPlants(const View& view);

Ambience ambienceOf(const Placement& placement, const View& view, const ModelIndex& models);

}  // namespace verdure
