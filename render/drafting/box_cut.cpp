#include "render/drafting/box_cut.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/raster/raster_window.hpp"

namespace verdure {
namespace {

struct RasterFlag {
    std::string* file;
    const char* copyName;
};

/// They come in the order in which a scene looks for its CRS and extent.
std::array<RasterFlag, 5> rasterFlagsOf(DataFlags& flags) {
    return {{{&flags.dem, "elevation.tif"},
             {&flags.cover, "cover.tif"},
             {&flags.landCover, "landcover.tif"},
             {&flags.trees.canopyHeight, "canopy.tif"},
             {&flags.ground.imagery, "imagery.tif"}}};
}

Box2 parseBox(const Argument& argument) {
    const std::vector<double> sides = argument.numbers(4, 4, "xmin,ymin,xmax,ymax");
    if (sides[0] < sides[2] && sides[1] < sides[3]) return {{sides[0], sides[1]}, {sides[2], sides[3]}};
    argument.failExpecting("xmin,ymin,xmax,ymax, with each minimum below its maximum");
}

/// Only its grid is wanted. Naming a band lets it be a raster of any kind.
std::unique_ptr<RasterFile> openForItsGrid(const std::string& file) {
    auto raster = std::make_unique<RasterFile>(file, ValidRange{0, 0}, RasterReading{.band = 1});
    if (raster->hasGeoreference()) return raster;
    throw InputError(
        fmt::format("{}: it has no georeference, so --bbox cannot cut it", withoutUrlSecrets(file)));
}

}  // namespace

BoxCut::BoxCut(DataFlags flags, const Argument& box) : flags_(std::move(flags)), box_(parseBox(box)) {
    for (const RasterFlag& flag : rasterFlagsOf(flags_))
        rasters_.push_back(flag.file->empty() ? nullptr : openForItsGrid(*flag.file));
    const auto first = std::ranges::find_if(rasters_, [](const auto& raster) { return raster != nullptr; });
    if (first == rasters_.end()) throw InputError("--bbox cuts rasters such as --dem, and none is given");
    crs_ = flags_.crs.empty() ? (*first)->crs() : Crs::fromDefinition(flags_.crs);
    if (!crs_ && !flags_.crs.empty()) Argument{"crs", flags_.crs}.failExpecting("a code such as EPSG:32632");
}

std::string BoxCut::stamp() const {
    std::string stamp =
        fmt::format("{} {} {} {} {}", box_.min.x, box_.min.y, box_.max.x, box_.max.y, flags_.crs);
    for (const auto& raster : rasters_) stamp += raster ? raster->stamp() : "none";
    return stamp;
}

DataFlags BoxCut::writeInto(const std::filesystem::path& folder) const {
    DataFlags cut = flags_;
    const auto flags = rasterFlagsOf(cut);
    for (size_t index = 0; index < flags.size(); ++index) {
        if (!rasters_[index]) continue;
        *flags[index].file = folder / flags[index].copyName;
        copyWindow(*rasters_[index], boxIn(*rasters_[index]), *flags[index].file);
    }
    return cut;
}

Box2 BoxCut::boxIn(const RasterFile& raster) const {
    const std::optional<Crs>& own = raster.crs();
    return own && crs_ ? CrsTransform(*crs_, *own, raster.bounds().centre().x)(box_) : box_;
}

}  // namespace verdure
