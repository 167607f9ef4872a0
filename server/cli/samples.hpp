#pragma once

#include <filesystem>
#include <fstream>

#include "render/request/values.hpp"
#include "render/scene/loading/forest_variation.hpp"

namespace verdure::cli {

/// One picture to draw of each input.
struct Sample {
    Request request;
    std::optional<Argument> edits;
    std::string name;    ///< Follows the input's stem in a folder; may be empty.
    std::string source;  ///< The file and line that an error names; empty for flags.
    std::optional<ForestVariation> forest;

    std::string nameAfter(const std::string& stem) const { return name.empty() ? stem : stem + "-" + name; }
    /// Throws InputError, naming the line if there is one.
    [[noreturn]] void fail(const std::string& problem) const;
};

/// Reads a batch line by line, so that a long one takes no more memory than a short one. Each line is a JSON
/// object of view parameters over `common`. Faults are InputErrors that name the line.
class SampleReader {
public:
    SampleReader(const std::filesystem::path& path, Request common);

    /// It is empty after the last. A file that holds none is a fault.
    std::optional<Sample> next();

private:
    std::filesystem::path path_;
    Request common_;
    std::ifstream stream_;
    size_t lines_ = 0;
    size_t samples_ = 0;
};

}  // namespace verdure::cli
