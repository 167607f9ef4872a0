#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Searches a scene for an aerial view worth saving: woods in front, a skyline with sky above it,
/// and the scene's own sun from the side. Its numbers are round, to be read and edited.
Request scoutView(const Scene& scene);

/// The best heading from which to look at a point, by the same rules. The eye is `acrossMetres` from it on
/// the map, and the z of `above` is the eye's height above the sea.
double scoutHeading(const Scene& scene, const dvec3& above, double acrossMetres);

/// A low view across a scene's grass map, to the north, so that it lies as its picture does.
Request meadowView(const Scene& scene);

/// The longitude and latitude over which to show a planet: its location, unless that is in the sea. Then it
/// is the place with the most land around it.
dvec2 scoutLand(const Scene& scene);

}  // namespace verdure
