#include "render/geo/raster/tile_warp.hpp"

#include <fmt/core.h>

#include "render/geo/crs.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/raster/gdal_programs.hpp"
#include "render/geo/remote_files.hpp"

namespace verdure {
namespace {

constexpr const char* kTooSlow = "it is too slow";

/// What a raster needs of some tiles, in the tiles' CRS.
struct Need {
    Box2 window;
    double cellHeight;
};

Need needOf(const LonLatRaster& raster, double eastDegrees, GDALDataset& tile) {
    constexpr double kKernelCells = 4;
    const std::optional<Crs> crs = Crs::fromReference(tile.GetSpatialRef());
    if (!crs) throw SourceError(fmt::format("{} has no CRS", tile.GetDescription()));
    const dvec2 margin = kKernelCells * raster.cellDegrees();
    const dvec2 shift(eastDegrees, 0);
    const Box2 lonLat =
        Box2{raster.bounds.min - shift - margin, raster.bounds.max - shift + margin}.clippedTo(
            {{-180, -90}, {180, 90}});
    const Box2 window = crs->inDegrees() ? lonLat : CrsTransform(Crs::lonLat(), *crs)(lonLat);
    return {window, raster.cellDegrees().y * window.size().y / lonLat.size().y};
}

/// Only a GeoTIFF is accepted, since other formats can name further files and hosts.
GDALDatasetUniquePtr openTile(const std::string& name, int overview = -1) {
    const std::array<const char*, 2> drivers{"GTiff", nullptr};
    CPLStringList options;
    if (overview >= 0) options.SetNameValue("OVERVIEW_LEVEL", fmt::format("{}only", overview).c_str());
    GDALDatasetUniquePtr tile(GDALDataset::Open(
        gdalNameOf(name).c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data(), options.List()));
    if (!tile) throw SourceError(CPLGetLastErrorMsg());
    return tile;
}

/// Returns -1 for the full resolution. An overview may be a little coarser than what is wanted.
int overviewFor(GDALDataset& tile, double cellHeight) {
    constexpr double kSlack = 1.2;
    std::array<double, 6> transform{};
    tile.GetGeoTransform(transform.data());
    const double fewestRows = std::abs(transform[5]) * tile.GetRasterYSize() / (kSlack * cellHeight);
    GDALRasterBand& band = *tile.GetRasterBand(1);
    int overview = band.GetOverviewCount() - 1;
    while (overview >= 0 && band.GetOverview(overview)->GetYSize() < fewestRows) --overview;
    return overview;
}

std::string secondsLeft(const Deadline& deadline) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(deadline.at - Deadline::Clock::now());
    if (left.count() <= 0) throw SourceError(kTooSlow);
    return std::to_string(left.count());
}

bool isAbsentTile(const std::string& name) try { return isAbsent(name); } catch (const SourceError& error) {
    throw SourceError(fmt::format("{}: {}", name, error.what()));
}

/// The tiles are joined before they are resampled, so that their borders leave no seams.
GDALDatasetUniquePtr readWindow(std::span<const GDALDatasetUniquePtr> opened, const TileSet& tiles,
                                const Box2& window, const Deadline& deadline) {
    const GDALDatasetUniquePtr mosaic = gdalBuildVrt(
        "", opened, fmt::format("-strict -resolution highest -srcnodata none -vrtnodata {}", tiles.nodata));
    const std::string flags =
        fmt::format("-of MEM -projwin {} {} {} {}", window.min.x, window.max.y, window.max.x, window.min.y);
    GDALDatasetUniquePtr cells = mosaic ? gdalTranslate("", *mosaic, flags, deadline) : nullptr;
    if (!cells) throw SourceError(Deadline::Clock::now() < deadline.at ? CPLGetLastErrorMsg() : kTooSlow);
    return cells;
}

}  // namespace

void warpTilesOnto(LonLatRaster& raster, const TileSet& tiles, const Deadline& deadline) {
    startGdal();
    const CPLConfigOptionSetter noSidecars("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR", false);
    // GDAL's own retries would each get the whole time again.
    const CPLConfigOptionSetter noRetries("GDAL_HTTP_MAX_RETRY", "0", false);
    std::vector<GDALDatasetUniquePtr> opened;
    std::optional<Need> need;
    for (const std::string& name : tiles.names) {
        const CPLConfigOptionSetter timeOut("GDAL_HTTP_TIMEOUT", secondsLeft(deadline).c_str(), false);
        if (isAbsentTile(name)) continue;
        // GDAL remembers failures and wrong answers as well as right ones.
        VSICurlPartialClearCache(gdalNameOf(name).c_str());
        GDALDatasetUniquePtr tile = openTile(name);
        if (!need) need = needOf(raster, tiles.eastDegrees, *tile);
        const int overview = overviewFor(*tile, need->cellHeight);
        opened.push_back(overview < 0 ? std::move(tile) : openTile(name, overview));
    }
    if (need)
        warpOnto(raster, *readWindow(opened, tiles, need->window, deadline), tiles.kind, tiles.eastDegrees);
}

}  // namespace verdure
