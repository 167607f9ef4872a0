#include "render/geo/raster/tile_warp.hpp"

#include <fmt/core.h>

#include "render/geo/crs.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/raster/gdal_programs.hpp"
#include "render/geo/raster/raster_dataset.hpp"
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
GDALDatasetUniquePtr openTile(const std::string& name) {
    const std::array<const char*, 2> drivers{"GTiff", nullptr};
    GDALDatasetUniquePtr tile(
        GDALDataset::Open(gdalNameOf(name).c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data()));
    if (!tile) throw SourceError(CPLGetLastErrorMsg());
    return tile;
}

/// The band itself, or its coarsest overview that will do. That may be a little coarser than what is wanted.
GDALRasterBand& levelFor(GDALDataset& tile, double cellHeight) {
    constexpr double kSlack = 1.2;
    const double fewestRows =
        std::abs(geoTransformOf(tile)[5]) * tile.GetRasterYSize() / (kSlack * cellHeight);
    GDALRasterBand& band = *tile.GetRasterBand(1);
    for (int index = band.GetOverviewCount() - 1; index >= 0; --index) {
        if (band.GetOverview(index)->GetYSize() >= fewestRows) return *band.GetOverview(index);
    }
    return band;
}

int hasTimeLeft(double /*done*/, const char* /*message*/, void* deadline) {
    return Deadline::Clock::now() < static_cast<const Deadline*>(deadline)->at ? TRUE : FALSE;
}

std::string secondsLeft(const Deadline& deadline) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(deadline.at - Deadline::Clock::now());
    if (left.count() <= 0) throw SourceError(kTooSlow);
    return std::to_string(left.count());
}

bool isAbsentTile(const std::string& name) try { return isAbsent(name); } catch (const SourceError& error) {
    throw SourceError(fmt::format("{}: {}", name, error.what()));
}

Grid<float> readCells(GDALRasterBand& band, ivec2 origin, ivec2 size, Deadline deadline) {
    GDALRasterIOExtraArg extra;
    INIT_RASTERIO_EXTRA_ARG(extra);
    extra.pfnProgress = hasTimeLeft;
    extra.pProgressData = &deadline;
    Grid<float> cells(size);
    if (band.RasterIO(GF_Read, origin.x, origin.y, size.x, size.y, cells.values().data(), size.x, size.y,
                      GDT_Float32, 0, 0, &extra) == CE_None)
        return cells;
    throw SourceError(Deadline::Clock::now() < deadline.at ? CPLGetLastErrorMsg() : kTooSlow);
}

/// A mirror's tiles may mark their voids with a value of their own. Zero is never taken for one, since it is
/// a true height of the ground and of the canopy.
Grid<float> withVoidsAs(Grid<float> cells, GDALDataset& tile, double nodata) {
    int isDeclared = 0;
    const auto own = static_cast<float>(tile.GetRasterBand(1)->GetNoDataValue(&isDeclared));
    const auto isVoid = [&](float cell) {
        return std::isnan(cell) || (isDeclared != 0 && own != 0 && cell == own);
    };
    std::ranges::replace_if(cells.values(), isVoid, static_cast<float>(nodata));
    return cells;
}

/// Returns null if the tile misses the window. It reads an overview as a band, since GDAL would ask the
/// server for dozens of sidecars if it were opened as a dataset.
GDALDatasetUniquePtr readWindow(GDALDataset& tile, const Need& need, double nodata,
                                const Deadline& deadline) {
    constexpr double kKernelPixels = 2;
    GDALRasterBand& band = levelFor(tile, need.cellHeight);
    const dvec2 size(band.GetXSize(), band.GetYSize());
    const std::array<double, 6> whole = geoTransformOf(tile);
    const dvec2 corner(whole[0], whole[3]);
    const dvec2 cell = dvec2(whole[1] * tile.GetRasterXSize(), whole[5] * tile.GetRasterYSize()) / size;
    const Box2 wanted =
        boundsOf(std::array{(need.window.min - corner) / cell, (need.window.max - corner) / cell});
    const Box2 pixels =
        Box2{glm::floor(wanted.min), glm::ceil(wanted.max)}.grown(kKernelPixels).clippedTo({dvec2(0), size});
    if (pixels.size().x < 1 || pixels.size().y < 1) return nullptr;
    GDALDatasetUniquePtr part(
        datasetInMemory(withVoidsAs(readCells(band, pixels.min, pixels.size(), deadline), tile, nodata))
            .release());
    const dvec2 start = corner + pixels.min * cell;
    std::array transform{start.x, cell.x, 0.0, start.y, 0.0, cell.y};
    part->SetGeoTransform(transform.data());
    part->SetSpatialRef(tile.GetSpatialRef());
    return part;
}

/// Returns the part of a tile that a raster needs, in memory, or null if there is none.
GDALDatasetUniquePtr fetchPart(const std::string& name, const LonLatRaster& raster, const TileSet& tiles,
                               const Deadline& deadline) {
    const CPLConfigOptionSetter noSidecars("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR", false);
    const CPLConfigOptionSetter timeOut("GDAL_HTTP_TIMEOUT", secondsLeft(deadline).c_str(), false);
    // GDAL's own retries would each get the whole time again.
    const CPLConfigOptionSetter noRetries("GDAL_HTTP_MAX_RETRY", "0", false);
    if (isAbsentTile(name)) return nullptr;
    // GDAL remembers failures and wrong answers as well as right ones.
    VSICurlPartialClearCache(gdalNameOf(name).c_str());
    const GDALDatasetUniquePtr tile = openTile(name);
    return readWindow(*tile, needOf(raster, tiles.eastDegrees, *tile), tiles.nodata, deadline);
}

}  // namespace

void warpTilesOnto(LonLatRaster& raster, const TileSet& tiles, const Deadline& deadline) {
    startGdal();
    std::vector<GDALDatasetUniquePtr> parts;
    for (const std::string& name : tiles.names) parts.push_back(fetchPart(name, raster, tiles, deadline));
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
