#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "render/species/species.hpp"

namespace verdure {

/// Those of its top level.
std::vector<std::string> speciesFileKeys();

/// Reads the text of a species file. Messages call it by `path`, and a model is found from its folder.
Species readSpeciesFile(std::string_view text, const std::filesystem::path& path);

/// `name` must be one of builtInSpeciesNames().
Species readBuiltInSpecies(const std::string& name);

/// The species of a model file alone, at the model's own size.
Species readModelSpecies(const std::filesystem::path& path);

}  // namespace verdure
