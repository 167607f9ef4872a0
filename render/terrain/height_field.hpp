// The one height function: it serves /elevation, plants and the terrain's mesh.
#pragma once

#include <span>
#include <vector>

#include "render/scene/scene.hpp"

namespace verdure {

/// Metres above the sea at points of the ground space, without detail finer than `spacingMetres`.
/// Where there is water, they are of its surface.
std::vector<float> groundHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

/// The same before water and hummocks: what the elevation alone says.
std::vector<float> landHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

/// At full detail.
double groundHeight(const Scene& scene, dvec2 point);

/// Distance to the edge of the scene's data; negative inside.
std::vector<float> metresOutsideData(const Scene& scene, std::span<const dvec2> points, double spacingMetres);
/// Likewise, of the part that the classes of a scene with land cover reach.
std::vector<float> metresOutsideClasses(const Scene& scene, std::span<const dvec2> points,
                                        double spacingMetres);

struct HeightStatistics {
    float low;
    float high;
    float mean;
    float deviation;
};

/// Of the scene's data. Scenery beyond them strays a little further.
HeightStatistics heightStatistics(const Scene& scene);
/// The same for a region; on a planet, of the land within some tens of kilometres, and the sea.
HeightStatistics heightsAround(const Scene& scene, dvec2 point);

}  // namespace verdure
