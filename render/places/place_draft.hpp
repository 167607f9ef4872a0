// From a place's rasters to its scene file.
#pragma once

#include "render/drafting/scene_draft.hpp"
#include "render/places/place_sources.hpp"

namespace verdure {

constexpr const char* kPlaceViewName = "place";
/// It ends the attribution of such a place, so that it reaches whoever sees the picture.
constexpr const char* kNoCanopyNotice =
    "There are no canopy heights here, so any trees have their region's usual heights";

/// The scene for a file at `path`, of the rasters in `folder`. The user's `own` data replace their layers.
SceneDraft draftPlace(const Place& place, const PlaceSources& sources, const std::filesystem::path& folder,
                      const DataFlags& own, const std::filesystem::path& path);

}  // namespace verdure
