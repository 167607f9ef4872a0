#pragma once

#include <filesystem>

#include "render/species/import/source_model.hpp"

namespace verdure {

/// Reads any model that is not glTF 2: as a rule, an OBJ file and its material libraries.
std::vector<SourceSurface> readWithAssimp(const std::filesystem::path& path);

}  // namespace verdure
