#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// Empty if the view has no fog of any kind.
std::optional<gpu::FogBlock> fogOf(const Scene& scene, const View& view, const gpu::LightBlock& light);

/// Fog over the eye turns part of the sun's beam into light from all round.
void diffuseSunlight(const gpu::FogLayers& fog, double eyeMetres, gpu::LightBlock& light);

}  // namespace verdure
