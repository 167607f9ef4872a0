// Knows files by their kinds, from config/file_kinds.json, in order to explain a command that failed.
#pragma once

#include <string>

#include "render/core/error.hpp"

namespace verdure::cli {

/// If an error is about `file`, and `option` does not take files of that kind, this says what kind it is and
/// what to run. Otherwise it is empty. `option` is a flag without its dashes, or the name of a positional
/// argument.
std::string explainWrongKind(const InputError& error, const std::string& option, const std::string& file);

}  // namespace verdure::cli
