// A place as a scene that lives in the cache.
#pragma once

#include "render/places/place_rasters.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

struct PlaceScene {
    SceneFile file;
    PlaceRasters rasters;  ///< The file's rasters stay on the disk for as long as this is kept.
};

/// The scene is drafted anew each time, so it is always this build's. Throws SourceError.
PlaceScene placeScene(const Place& place, const PlaceSources& sources);

}  // namespace verdure
