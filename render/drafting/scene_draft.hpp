// From a user's data to a scene file that looks good.
#pragma once

#include <filesystem>

#include "render/drafting/data_flags.hpp"
#include "render/request/values.hpp"

namespace verdure {

struct SceneDraft {
    std::string text;
    std::vector<std::string> assumptions;  ///< What was decided for the user, and how to change it.
};

/// The scene for a file at `path`, which need not exist. Throws InputError if the data cannot be opened.
/// An `origin` takes the place of the data's middle: see Scene::origin.
SceneDraft draftScene(const DataFlags& flags, const std::filesystem::path& path,
                      std::optional<dvec2> origin = std::nullopt);

}  // namespace verdure
