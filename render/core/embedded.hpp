// The files of shaders/ and config/, compiled into the binary.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace verdure {

struct EmbeddedFile {
    std::string_view path;  ///< From the repository's root, such as "config/species/oak.json".
    std::string_view text;
};

std::span<const EmbeddedFile> embeddedFiles();
std::optional<std::string_view> findEmbedded(std::string_view path,
                                             std::span<const EmbeddedFile> files = embeddedFiles());

/// The names, without extension, of the files in a folder such as "config/species"; sorted.
std::vector<std::string> embeddedStems(std::string_view folder);

}  // namespace verdure
