#include "render/geo/raster/raster_window.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/raster/gdal_programs.hpp"
#include "render/geo/raster/raster_dataset.hpp"
#include "render/geo/remote_files.hpp"

namespace verdure {
namespace {

Box2 pixelsUnder(const RasterFile& raster, const Box2& box) {
    constexpr double kRoundingPixels = 1e-6;
    const dmat3 pixelFromCrs = glm::inverse(raster.crsFromPixel());
    Box2 pixels;
    for (int corner = 0; corner < Box2::kCorners; ++corner)
        pixels.add(dvec2(pixelFromCrs * dvec3(box.corner(corner), 1)));
    return Box2{glm::floor(pixels.min + kRoundingPixels), glm::ceil(pixels.max - kRoundingPixels)}.clippedTo(
        {dvec2(0), raster.size()});
}

}  // namespace

void copyWindow(const RasterFile& raster, const Box2& box, const std::filesystem::path& output) {
    const std::string name = withoutUrlSecrets(raster.path());
    const Box2 pixels = box.empty() ? box : pixelsUnder(raster, box);
    if (pixels.size().x < 1 || pixels.size().y < 1) {
        const Box2 own = raster.bounds();
        throw InputError(fmt::format("{}: the box misses it; it spans {},{},{},{} in its own CRS", name,
                                     own.min.x, own.min.y, own.max.x, own.max.y));
    }
    const std::string flags = fmt::format(
        "-of COG -co COMPRESS=DEFLATE -co RESAMPLING=NEAREST -co BIGTIFF=IF_SAFER -srcwin {} {} {} {}",
        pixels.min.x, pixels.min.y, pixels.size().x, pixels.size().y);
    const std::unique_ptr<GDALDataset> source = openRasterDataset(raster.path(), raster.reading());
    GDALDatasetUniquePtr copy = gdalTranslate(output, *source, flags);
    if (!copy) failReading(raster.path(), "cannot copy the box");
    finishFile(std::move(copy), output);
}

}  // namespace verdure
