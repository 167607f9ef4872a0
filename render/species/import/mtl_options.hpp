// Assimp ignores the options that scale and move an OBJ's textures, and takes the file's name for one of
// their numbers unless there are exactly three. So they are taken out of a material library before it reads
// that.
#pragma once

#include <map>
#include <string>

#include "render/core/math.hpp"

namespace verdure {

/// It applies to the OBJ's own coordinates, whose v runs up the picture.
struct TexturePlacement {
    vec2 scale{1};
    vec2 offset{0};
};

/// Returns the library without `-s`, `-o` and `-t`. Under each material's name, it notes the placement of
/// `map_Kd`, or else of `map_d`.
std::string takeTextureOptions(const std::string& library,
                               std::map<std::string, TexturePlacement>& placements);

}  // namespace verdure
