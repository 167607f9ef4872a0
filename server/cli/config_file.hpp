#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace verdure::cli {

/// A JSON object of settings, each as the words that its flag would take. Paths in "scenes" start from the
/// file's folder. Throws InputError, naming the file and the key, for any name that is not `known`.
std::map<std::string, std::vector<std::string>> readConfigFile(const std::filesystem::path& path,
                                                               const std::vector<std::string>& known);

}  // namespace verdure::cli
