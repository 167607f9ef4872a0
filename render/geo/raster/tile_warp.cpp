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
    constexpr double kKernelCells = 2;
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

/// Returns null if the tile misses the window.
GDALDatasetUniquePtr readWindow(GDALDataset& tile, const Box2& window, const Deadline& deadline) {
    constexpr double kKernelPixels = 2;
    std::array<double, 6> t{};
    tile.GetGeoTransform(t.data());
    Box2 pixels;
    for (const dvec2 corner : {window.min, window.max})
        pixels.add((corner - dvec2(t[0], t[3])) / dvec2(t[1], t[5]));
    pixels = Box2{glm::floor(pixels.min), glm::ceil(pixels.max)}
                 .grown(kKernelPixels)
                 .clippedTo({{0, 0}, {tile.GetRasterXSize(), tile.GetRasterYSize()}});
    const dvec2 size = pixels.size();
    if (size.x < 1 || size.y < 1) return nullptr;
    const std::string flags =
        fmt::format("-of MEM -b 1 -srcwin {} {} {} {}", pixels.min.x, pixels.min.y, size.x, size.y);
    if (GDALDatasetUniquePtr cells = gdalTranslate("", tile, flags, deadline)) return cells;
    throw SourceError(Deadline::Clock::now() < deadline.at ? CPLGetLastErrorMsg() : kTooSlow);
}

/// Returns the part of a tile that a raster needs, in memory, or null if there is none.
GDALDatasetUniquePtr fetchPart(const std::string& name, const LonLatRaster& raster, double eastDegrees,
                               const Deadline& deadline) {
    const CPLConfigOptionSetter noSidecars("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR", false);
    const CPLConfigOptionSetter timeOut("GDAL_HTTP_TIMEOUT", secondsLeft(deadline).c_str(), false);
    // GDAL's own retries would each get the whole time again.
    const CPLConfigOptionSetter noRetries("GDAL_HTTP_MAX_RETRY", "0", false);
    if (isAbsentTile(name)) return nullptr;
    // GDAL remembers failures and wrong answers as well as right ones.
    VSICurlPartialClearCache(gdalNameOf(name).c_str());
    GDALDatasetUniquePtr tile = openTile(name);
    const Need need = needOf(raster, eastDegrees, *tile);
    if (const int overview = overviewFor(*tile, need.cellHeight); overview >= 0)
        tile = openTile(name, overview);
    return readWindow(*tile, need.window, deadline);
}

}  // namespace

void warpTilesOnto(LonLatRaster& raster, const TileSet& tiles, const Deadline& deadline) {
    startGdal();
    std::vector<GDALDatasetUniquePtr> parts;
    for (const std::string& name : tiles.names)
        parts.push_back(fetchPart(name, raster, tiles.eastDegrees, deadline));
    std::erase(parts, nullptr);
    if (parts.empty()) return;
    // They are joined before they are resampled, so that their borders leave no seams.
    const GDALDatasetUniquePtr mosaic =
        gdalBuildVrt("", parts,
                     fmt::format("-strict -resolution highest -srcnodata none -vrtnodata {} -r {}",
                                 tiles.nodata, resamplingOf(tiles.kind)));
    if (!mosaic) throw SourceError(CPLGetLastErrorMsg());
    warpOnto(raster, *mosaic, tiles.kind, tiles.eastDegrees);
}

}  // namespace verdure
