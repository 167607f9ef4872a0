#pragma once

#include <filesystem>

namespace verdure::cli {

/// A folder beside a scene, for the rasters that `init` cuts. Other rasters get another folder, so the
/// backup of a scene keeps its own. A new folder is removed again unless it is kept.
class RasterFolder {
public:
    /// `content` is any text that differs when the rasters do.
    RasterFolder(const std::filesystem::path& scene, std::string_view content);
    ~RasterFolder();
    RasterFolder(const RasterFolder&) = delete;
    RasterFolder& operator=(const RasterFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    void keep() { isKept_ = true; }

private:
    std::filesystem::path path_;
    bool isKept_;
};

}  // namespace verdure::cli
