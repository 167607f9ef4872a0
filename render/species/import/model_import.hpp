#pragma once

#include <filesystem>
#include <optional>

#include "render/species/recipe.hpp"

namespace verdure {

/// Reads a glTF, GLB or OBJ file, whose y is up. Unless a height is given, its size suggests its unit.
/// Every fault is an InputError that names the file.
ImportedPlant importModel(const std::filesystem::path& path, std::optional<float> heightMetres);

/// The mean reflectance of what the foliage materials' masks show.
vec3 meanFoliageColour(const ImportedPlant& plant);

}  // namespace verdure
