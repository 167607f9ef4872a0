#pragma once

#include "render/output/codec/glb_writer.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

constexpr int kMaxGlbGroundCells = 512;

/// A summer's turf, as the renderer's comes out on average.
vec3 meanTurfReflectance(const Scene& scene);

/// Adds a grid of square cells that covers a box of the ground space, and returns its node.
int addGlbGround(const Scene& scene, const Box2& box, const dvec3& origin, GlbWriter& writer);

}  // namespace verdure
