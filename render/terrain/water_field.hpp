// How water meets the land. Its depth is in land_field.hpp.
#pragma once

#include "render/terrain/cover_field.hpp"

namespace verdure {

/// Lays the water's surface over `heights`, and bends the banks to meet it. Returns how free of water each
/// point is, from 0 on it to 1 beyond its bank; or nothing, if the scene has none.
std::vector<float> flood(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                         std::span<float> heights);

/// Takes the trees out of the water, and off the last of its bank.
void clearShores(const Scene& scene, const Sites& sites, std::span<float> cover);

bool hasWater(const Scene& scene);

}  // namespace verdure
