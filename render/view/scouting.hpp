#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Searches a scene for an aerial view worth saving: woods in front, a skyline with sky above it,
/// and the scene's own sun from the side. Its numbers are round, to be read and edited.
Request scoutView(const Scene& scene);

/// A low view across a scene's grass map, to the north, so that it lies as its picture does.
Request meadowView(const Scene& scene);

}  // namespace verdure
