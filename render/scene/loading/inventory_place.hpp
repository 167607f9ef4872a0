// Where lists and polygons lie, and what to say when that is not where they should.
#pragma once

#include "render/scene/loading/inventory_files.hpp"
#include "render/scene/scene.hpp"
#include "render/scene/scene_place.hpp"

namespace verdure {

/// For a scene with no raster. Empty if it has no list or polygons either.
std::optional<ScenePlace> placeOfInventory(const SceneFile& file, const InventoryFiles& files);

/// Places a scene that holds `bounds`, which are in one file's coordinates.
ScenePlace placeOfTable(const SceneFile& file, const Georeference& place, const Box2& bounds);

/// A plot that has no place on Earth is laid on the scene by its middle. This makes the scene's origin that
/// middle, so that the plot stays put when it gains a tree. `placesScene` is whether the scene has no raster.
void pinPlot(const SceneFile& file, InventoryFiles& files, bool placesScene, ScenePlace& placement);

/// Takes a file's coordinates to a scene's ground space.
class GroundFromFile {
public:
    GroundFromFile(const Scene& scene, const Georeference& place, dvec2 sceneShift);

    dvec2 operator()(dvec2 point) const;
    /// For a person: the CRS, or what stands in for one.
    std::string text() const;
    /// Throws an InputError that says where the file and the scene are, and what would mend it.
    [[noreturn]] void refuseAsOffTheScene() const;

private:
    std::string remedy() const;

    const Scene& scene_;
    const Georeference& place_;
    std::optional<CrsTransform> transform_;  ///< Empty for local coordinates, which take the two below.
    double scale_ = 1;
    dvec2 shift_{0};
};

}  // namespace verdure
