#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace verdure {

/// What each of a list's codes means, from a table or a JSON object.
std::map<std::string, std::string> readSpeciesMap(const std::filesystem::path& path);

}  // namespace verdure
