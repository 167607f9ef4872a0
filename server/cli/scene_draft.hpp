// From a user's data to a scene file that looks good.
#pragma once

#include <filesystem>

#include "render/request/values.hpp"

namespace verdure::cli {

/// As typed; empty where not given.
struct DataFlags {
    std::string dem;
    std::string cover;
    std::vector<std::string> species;
    std::string crs;
    std::string location;
    std::string seed;

    bool nameData() const { return !dem.empty() || !cover.empty() || !species.empty() || !location.empty(); }
};

struct SceneDraft {
    std::string text;
    std::vector<std::string> assumptions;  ///< What was decided for the user, and how to change it.
};

/// The scene for a file at `path`, which need not exist. Throws InputError if the data cannot be opened.
SceneDraft draftScene(const DataFlags& flags, const std::filesystem::path& path);

}  // namespace verdure::cli
