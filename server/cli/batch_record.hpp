#pragma once

#include <filesystem>
#include <string>
#include <unordered_set>

#include "render/output/frame_format.hpp"

namespace verdure::cli {

/// A digest of all that decides a picture: the build, the scene with its edits, the request and the format.
uint64_t workOf(const Scene& scene, const Request& request, FrameFormat format);

/// Remembers which work gave which bytes, so that a batch resumes only the same work. It is a hidden file in
/// the output folder that only ever gains lines, so several runs can share it, and a kill loses only the
/// last.
class BatchRecord {
public:
    explicit BatchRecord(const std::filesystem::path& folder);

    /// Whether the file holds exactly what this work once gave.
    bool isDone(uint64_t work, const std::filesystem::path& file) const;
    void add(uint64_t work, std::string_view bytes) const;

private:
    std::filesystem::path path_;
    std::unordered_set<std::string> lines_;
};

}  // namespace verdure::cli
