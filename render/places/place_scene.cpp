#include "render/places/place_scene.hpp"

#include "render/places/place_draft.hpp"
#include "render/scene/loading/scene_reader.hpp"

namespace verdure {

PlaceScene placeScene(const Place& place, const PlaceSources& sources) {
    PlaceRasters rasters = placeRasters(place, sources);
    const std::filesystem::path& folder = rasters.folder.path;
    const SceneDraft draft = draftPlace(place, sources, folder, {}, folder / place.name());
    return {parseSceneFile(draft.text, place.name(), folder), std::move(rasters)};
}

}  // namespace verdure
