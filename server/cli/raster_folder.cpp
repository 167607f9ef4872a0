#include "server/cli/raster_folder.hpp"

#include <fmt/core.h>

#include "render/core/hash.hpp"

namespace verdure::cli {

RasterFolder::RasterFolder(const std::filesystem::path& scene, std::string_view content)
    : path_(scene.parent_path() / fmt::format("{}.rasters-{:08x}", scene.stem().string(),
                                              static_cast<uint32_t>(hashBytes(content)))),
      isKept_(!std::filesystem::create_directory(path_)) {}

RasterFolder::~RasterFolder() {
    if (std::error_code ignored; !isKept_) std::filesystem::remove_all(path_, ignored);
}

}  // namespace verdure::cli
