// What a name on the command line stands for.
#pragma once

#include "render/places/place.hpp"
#include "render/scene/loading/forest_variation.hpp"
#include "render/view/subject.hpp"

namespace verdure::cli {

/// A place, a built-in scene, or a scene file with its saved edits.
std::shared_ptr<const Scene> sceneOfInput(const std::string& input, const PlaceSettings& places,
                                          const std::optional<ForestVariation>& forest = {});

/// The same, or else a species or a plant model.
Subject subjectOfInput(const std::string& input, const PlaceSettings& places,
                       const std::optional<ForestVariation>& forest = {});

/// The stem of its subject, and the names of its saved views. Neither opens any data.
std::string stemOfInput(const std::string& input);
std::vector<std::string> viewsOfInput(const std::string& input);

/// Says that a place has no canopy heights. The failure is empty if their source has none there.
void warnOfNoCanopy(const std::string& failure);

}  // namespace verdure::cli
