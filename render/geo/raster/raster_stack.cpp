#include "render/geo/raster/raster_stack.hpp"

#include <fmt/core.h>

#include "render/geo/raster/gdal_programs.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

std::string rectangleXml(const char* element, dvec2 origin, dvec2 size) {
    return fmt::format(R"(<{} xOff="{}" yOff="{}" xSize="{}" ySize="{}"/>)", element, std::lround(origin.x),
                       std::lround(origin.y), std::lround(size.x), std::lround(size.y));
}

/// Interpolation bends at the edge of a file, so the outermost cells only serve as its margin.
std::string insetSourceXml(GDALDataset& source, GDALDataset& stack, CellKind kind) {
    constexpr double kMarginCells = 2;
    const std::array<double, 6> own = geoTransformOf(source);
    const std::array<double, 6> whole = geoTransformOf(stack);
    const dvec2 stackCell(whole[1], whole[5]);
    const dvec2 scale = dvec2(own[1], own[5]) / stackCell;
    const dvec2 corner = dvec2(own[0] - whole[0], own[3] - whole[3]) / stackCell;
    const dvec2 size = dvec2(source.GetRasterXSize(), source.GetRasterYSize()) - 2 * kMarginCells;
    return fmt::format(
        R"(<SimpleSource resampling="{}"><SourceFilename relativeToVRT="1">{}</SourceFilename>{}{}</SimpleSource>)",
        resamplingOf(kind), CPLGetFilename(source.GetDescription()),
        rectangleXml("SrcRect", dvec2(kMarginCells), size),
        rectangleXml("DstRect", corner + kMarginCells * scale, size * scale));
}

}  // namespace

void writeStack(const fs::path& path, std::span<const fs::path> files, CellKind kind) {
    std::vector<GDALDatasetUniquePtr> sources;
    for (const fs::path& file : files) {
        if (!sources.emplace_back(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR)))
            finishFile(nullptr, path);
    }
    const std::string flags =
        fmt::format("-strict -resolution highest -srcnodata none -r {}", resamplingOf(kind));
    GDALDatasetUniquePtr stack = gdalBuildVrt(path, sources, flags);
    for (size_t index = 1; stack && index < sources.size(); ++index) {
        stack->GetRasterBand(1)->SetMetadataItem(fmt::format("source_{}", index).c_str(),
                                                 insetSourceXml(*sources[index], *stack, kind).c_str(),
                                                 "vrt_sources");
    }
    finishFile(std::move(stack), path);
}

}  // namespace verdure
