// Edits from the features of a vector file, whose attributes are named like an edit's keys.
#pragma once

#include <filesystem>

#include "render/scene/edits/edit_reader.hpp"

namespace verdure {

/// One edit for each feature, in the scene's CRS. `usual` is an edit without its area, which supplies what
/// the attributes leave out. Any fault in an edit, now or when it is read, names the file and the feature.
std::vector<JsonReader> readHarvestPlan(const std::filesystem::path& path, const nlohmann::json& usual,
                                        const Scene& scene, size_t most);

}  // namespace verdure
