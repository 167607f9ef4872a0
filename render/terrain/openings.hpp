// Which edit has opened the ground at a point, as a viewer would see it.
#pragma once

#include "render/scene/edits/edit.hpp"

namespace verdure {

/// An opening has greened up once its new trees are this tall. Lower plants count as part of the open ground.
constexpr float kGreenedUpMetres = 5;

/// For each point, the number of the last edit that built a road there or that opened ground which has not
/// greened up by the scene's year. It is 0 where there is none.
std::vector<uint32_t> openingsAt(const Scene& scene, std::span<const dvec2> points);

}  // namespace verdure
