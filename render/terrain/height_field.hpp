// The one height function: it serves /elevation, plants and the terrain's mesh.
#pragma once

#include "render/terrain/relief.hpp"

namespace verdure {

/// Metres above the sea at points of the ground space, without detail finer than `spacingMetres`.
/// Where there is water, they are those of its surface.
std::vector<float> groundHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

/// The same for one point, at full detail.
double groundHeight(const Scene& scene, dvec2 point);

constexpr vec2 kAnyDistanceMetres(-1e12F, 1e12F);

/// The distance to the edge of the scene's data, which is negative inside. It is clamped to `rangeMetres`,
/// and a narrow range makes it much quicker.
std::vector<float> metresOutsideData(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                                     vec2 rangeMetres = kAnyDistanceMetres);

}  // namespace verdure
