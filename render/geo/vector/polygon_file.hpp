#pragma once

#include <filesystem>
#include <vector>

#include "render/geo/crs.hpp"

namespace verdure {

/// The GeoJSON geometry, in `crs`, of each polygon in a VectorFile. A file with no
/// CRS is taken to be in `crs`. Throws InputError, naming the file, if it has none or more than `most`.
std::vector<std::string> polygonsAsGeoJson(const std::filesystem::path& path, const Crs& crs, size_t most);

}  // namespace verdure
