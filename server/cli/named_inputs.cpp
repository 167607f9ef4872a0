#include "server/cli/named_inputs.hpp"

#include <fmt/core.h>

#include "render/core/holding.hpp"
#include "render/places/place_draft.hpp"
#include "render/places/place_scene.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_source.hpp"

namespace verdure::cli {
namespace {

/// The result keeps the place's rasters in the cache.
std::shared_ptr<const Scene> openPlace(const Place& place, const PlaceSettings& settings,
                                       const std::optional<ForestVariation>& forest) {
    PlaceScene made = placeScene(place, readPlaceSources(settings));
    const std::shared_ptr<const Scene> scene = openScene(place.name(), varied(std::move(made.file), forest));
    if (!scene->canopy && !forest) warnOfNoCanopy(made.rasters.canopyFailure);
    return holding(made.rasters.folder, scene);
}

}  // namespace

std::shared_ptr<const Scene> sceneOfInput(const std::string& input, const PlaceSettings& places,
                                          const std::optional<ForestVariation>& forest) {
    if (isPlaceName(input)) return openPlace(placeNamed(input), places, forest);
    return withSavedEdits(openScene(stemOfInput(input), varied(sceneFileNamed(input), forest)));
}

Subject subjectOfInput(const std::string& input, const PlaceSettings& places,
                       const std::optional<ForestVariation>& forest) {
    if (isPlaceName(input) || !isPlant(input)) return subjectOf(sceneOfInput(input, places, forest));
    if (forest) Argument{"forest"}.fail("a portrait has none");
    return subjectNamed(input);
}

std::string stemOfInput(const std::string& input) {
    return isPlaceName(input) ? placeNamed(input).name() : std::filesystem::path(input).stem().string();
}

std::vector<std::string> viewsOfInput(const std::string& input) {
    return isPlaceName(input) ? std::vector<std::string>{kPlaceViewName} : savedViewsOf(input);
}

void warnOfNoCanopy(const std::string& failure) {
    fmt::print(stderr, "Warning: {}{}\n", kNoCanopyNotice, failure.empty() ? "" : ": " + failure);
}

}  // namespace verdure::cli
