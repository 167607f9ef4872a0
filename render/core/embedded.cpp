#include "render/core/embedded.hpp"

#include <algorithm>
#include <filesystem>

namespace verdure {

std::optional<std::string_view> findEmbedded(std::string_view path, std::span<const EmbeddedFile> files) {
    for (const EmbeddedFile& file : files) {
        if (file.path == path) return file.text;
    }
    return std::nullopt;
}

std::vector<std::string> embeddedStems(std::string_view folder) {
    std::vector<std::string> stems;
    for (const EmbeddedFile& file : embeddedFiles()) {
        const std::filesystem::path path(file.path);
        if (path.parent_path() == folder) stems.push_back(path.stem());
    }
    std::sort(stems.begin(), stems.end());
    return stems;
}

}  // namespace verdure
