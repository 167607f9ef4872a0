#include "render/core/upload_paths.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

fs::path plainly(const fs::path& path) {
    return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

}  // namespace

std::optional<fs::path> uploadFolderOf(const fs::path& path) {
    for (fs::path folder = plainly(path); folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.extension() == kUploadSuffix) return folder;
    }
    return std::nullopt;
}

bool liesWithin(const fs::path& folder, const fs::path& path) {
    const fs::path relative = plainly(path).lexically_relative(plainly(folder));
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace verdure
