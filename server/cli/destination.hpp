#pragma once

#include <set>

#include "render/output/frame_format.hpp"
#include "server/cli/commands.hpp"

namespace verdure::cli {

/// Where the pictures of `verdure render` go, and in what format.
class Destination {
public:
    /// Throws InputError for an output that cannot take them.
    explicit Destination(const RenderOptions& options);

    FrameFormat formatOf(const Request& request) const;

    /// The file for one picture, where `name` is its stem in a folder. Empty if only a contact sheet is
    /// wanted.
    std::filesystem::path fileOf(std::string name, const Request& request) const;
    /// The same, but it refuses a file that is an input, or that something else has claimed.
    std::filesystem::path claim(std::string name, const Request& request);

    /// Makes the output folder, if there is one.
    void prepare() const;

private:
    std::string extensionFor(const Request& request) const;

    std::filesystem::path path_;
    std::filesystem::path sheet_;
    std::string extension_;  ///< Empty where each picture takes its usual one.
    bool isFolder_ = false;
    std::set<std::filesystem::path> claimed_;
};

}  // namespace verdure::cli
