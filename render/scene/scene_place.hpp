#pragma once

#include <functional>

#include "render/scene/scene.hpp"

namespace verdure {

/// Where a scene lies on Earth.
struct ScenePlace {
    Crs crs;
    Box2 bounds;
    dvec2 centreLonLat;
    dvec2 shift{0};               ///< From the coordinates of a file with no CRS to the scene's.
    std::optional<dvec2> origin;  ///< See Scene::origin.
};

/// The scene file's `crs`, if it has one.
std::optional<Crs> statedCrs(const SceneFile& file);

/// The point on which to centre data that span `bounds`.
using OriginChoice = std::function<dvec2(const Box2& bounds)>;

/// That of the scene's first raster. With none, or one with no CRS, the scene is centred on its `location`.
ScenePlace placeOfRaster(const SceneFile& file, const RasterFile* first, const std::optional<Crs>& fallback,
                         const OriginChoice& originOf);

/// Gives a scene its ground space and its bounds.
void layOutLocalScene(Scene& scene, const ScenePlace& placement);
void layOutPlanet(Scene& scene, const ScenePlace& placement);
void checkFitsLocalScene(const Scene& scene, const RasterFile& first);

}  // namespace verdure
