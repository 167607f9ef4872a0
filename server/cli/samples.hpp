#pragma once

#include <filesystem>

#include "render/request/values.hpp"

namespace verdure::cli {

/// One picture to draw of each input.
struct Sample {
    Request request;
    std::optional<Argument> edits;
    std::string name;    ///< Follows the input's stem in a folder; may be empty.
    std::string source;  ///< The file and line that an error names; empty for flags.

    std::string nameAfter(const std::string& stem) const { return name.empty() ? stem : stem + "-" + name; }
};

/// A JSON object of view parameters a line, each over `common`. Throws InputError, naming the line.
std::vector<Sample> readSamples(const std::filesystem::path& path, const Request& common);

}  // namespace verdure::cli
