#pragma once

#include <filesystem>
#include <optional>

#include "render/species/import/source_model.hpp"

namespace verdure {

/// Reads the default scene of a glTF 2 or GLB file that lies in `folder`. Empty if the bytes are neither.
std::optional<std::vector<SourceSurface>> readGltf(const std::string& bytes,
                                                   const std::filesystem::path& folder);

}  // namespace verdure
