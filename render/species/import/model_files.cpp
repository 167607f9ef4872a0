#include "render/species/import/model_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/core/upload_paths.hpp"
#include "render/species/paint/picture_file.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// The exact name wins. Among others the first in order does, so that every machine takes the same file.
fs::path entryInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    if (fs::exists(folder / name, ignored)) return folder / name;
    std::vector<fs::path> matches;
    for (const fs::path& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        if (lowerCase(entry.filename().string()) == lowerCase(name.string()))
            matches.push_back(entry.filename());
    }
    return folder / (matches.empty() ? name : std::ranges::min(matches));
}

}  // namespace

std::optional<fs::path> findNamedFile(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::optional<fs::path> upload = uploadFolderOf(folder);
    for (fs::path named : {fs::path(name), fs::path(name).filename()}) {
        if (upload) named = named.lexically_normal();
        if (upload && !liesWithin(*upload, folder / named)) continue;
        fs::path path = folder;
        for (const fs::path& step : named) path = entryInAnyCase(path, step);
        std::error_code ignored;
        if (fs::is_regular_file(path, ignored)) return path;
    }
    return std::nullopt;
}

SourcePicture readNamedTexture(const fs::path& folder, const std::string& name) {
    const std::optional<fs::path> path = findNamedFile(folder, name);
    if (!path) throw InputError(fmt::format("its texture '{}' is missing", name));
    return {name, std::make_shared<const std::string>(readFile(*path, kMaxTextureBytes))};
}

}  // namespace verdure
