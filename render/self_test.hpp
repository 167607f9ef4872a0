#pragma once

#include "render/renderer.hpp"

namespace verdure {

/// Links every program, and draws a small picture with sky, ground, water, grass and a mesh. Throws
/// DeviceError, saying what is wrong, unless each of them is there and has about its right colour.
void testRenderer(Renderer& renderer, const gl::DeviceInfo& device);

}  // namespace verdure
