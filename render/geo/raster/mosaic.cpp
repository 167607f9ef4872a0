#include "render/geo/raster/mosaic.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>
#include <gdal_utils.h>
#include <sys/stat.h>

#include <set>

#include "render/core/cache.hpp"
#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/geo/raster/mosaic_tiles.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxMosaicTiles = 10'000;

/// By extension, since GDAL would also open the overviews and masks that lie beside them.
std::set<fs::path> tilesIn(const fs::path& folder) {
    static const std::vector<std::string> kExtensions{".tif", ".tiff", ".hgt", ".asc", ".img",
                                                      ".bil", ".dt1",  ".dt2", ".png", ".jpg",
                                                      ".jp2", ".xyz",  ".dem", ".flt"};
    std::set<fs::path> tiles;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (isAmong(lowerCase(entry.path().extension().string()), kExtensions)) tiles.insert(entry.path());
        if (tiles.size() > kMaxMosaicTiles) {
            throw InputError(fmt::format("{}: it holds over {} tiles; join them with gdalbuildvrt",
                                         folder.string(), kMaxMosaicTiles));
        }
    }
    if (!tiles.empty()) noteInputFolder(folder, kExtensions);
    return tiles;
}

/// Changes with any file in the folder, sidecars included, at the cost of reading none.
uint64_t stateOf(const fs::path& folder) {
    uint64_t state = 0;
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
        struct stat status {};
        stat(file.c_str(), &status);
        state += hashValues(hashBytes(file.native()), status.st_ino, status.st_size, status.st_ctim);
    }
    return state;
}

struct Vrt {
    std::string text;

    size_t bytes() const { return text.size(); }
};

/// GDAL joins only tiles whose first row is their northmost. This is the text of a VRT that turns another
/// over.
std::string turnedNorthUp(const MosaicTile& tile) {
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(tile.path.c_str(), GDAL_OF_RASTER));
    const Box2 box = tile.bounds();
    CPLStringList arguments(
        CSLTokenizeString(fmt::format("-of VRT -te {} {} {} {} -ts {} {}", box.min.x, box.min.y, box.max.x,
                                      box.max.y, tile.size.x, tile.size.y)
                              .c_str()));
    const std::unique_ptr<GDALWarpAppOptions, decltype(&GDALWarpAppOptionsFree)> options(
        GDALWarpAppOptionsNew(arguments.List(), nullptr), &GDALWarpAppOptionsFree);
    GDALDatasetH source = dataset.get();
    const GDALDatasetUniquePtr turned(
        dataset ? GDALDataset::FromHandle(GDALWarp("", nullptr, 1, &source, options.get(), nullptr))
                : nullptr);
    if (turned) return turned->GetMetadata("xml:VRT")[0];
    throw InputError(
        fmt::format("{}: cannot turn it north up: {}", tile.path.string(), CPLGetLastErrorMsg()));
}

Vrt joined(const fs::path& folder, const std::set<fs::path>& files, bool gapsAreNodata) {
    const NoFolderListing quick(files.size());
    const std::vector<MosaicTile> tiles(files.begin(), files.end());
    // Photos of one place differ with the light, and so may the colours that encode a height.
    if (gapsAreNodata) checkTilesAgree(tiles);
    // Unless it is strict, GDAL leaves out a tile that differs from the first.
    CPLStringList arguments(CSLTokenizeString("-strict -resolution highest"));
    if (gapsAreNodata) arguments.AddString("-vrtnodata").AddString("-9999");
    const std::unique_ptr<GDALBuildVRTOptions, decltype(&GDALBuildVRTOptionsFree)> options(
        GDALBuildVRTOptionsNew(arguments.List(), nullptr), &GDALBuildVRTOptionsFree);
    CPLStringList names;
    for (const MosaicTile& tile : tiles)
        names.AddString((tile.isSouthUp() ? turnedNorthUp(tile) : tile.path.string()).c_str());
    const GDALDatasetUniquePtr mosaic(GDALDataset::FromHandle(
        GDALBuildVRT("", names.size(), nullptr, names.List(), options.get(), nullptr)));
    if (!mosaic) {
        throw InputError(
            fmt::format("{}: cannot open it as a raster: {}", folder.string(), CPLGetLastErrorMsg()));
    }
    if (const GDALDatasetUniquePtr first{GDALDataset::Open(files.begin()->c_str(), GDAL_OF_RASTER)}) {
        for (int band = 1; band <= std::min(first->GetRasterCount(), mosaic->GetRasterCount()); ++band)
            mosaic->GetRasterBand(band)->SetUnitType(first->GetRasterBand(band)->GetUnitType());
    }
    for (size_t index = 0; index < tiles.size(); ++index) {
        if (tiles[index].isSouthUp())
            mosaic->SetMetadataItem(fmt::format("TILE{}", index).c_str(), tiles[index].path.c_str(),
                                    kUnlistedFilesDomain);
    }
    return {mosaic->GetMetadata("xml:VRT")[0]};
}

}  // namespace

std::string mosaicOfFolder(const fs::path& folder, const RasterReading& reading) {
    const std::set<fs::path> tiles = tilesIn(folder);
    if (tiles.empty()) return "";
    // Joining reads every tile's CRS, which is slow, and drafting a scene opens its data several times.
    static Cache<uint64_t, Vrt> made("mosaics");
    const bool gapsAreNodata = reading.content != RasterContent::Photo && !reading.encoding;
    return made
        .get(hashValues(stateOf(folder), gapsAreNodata), [&] { return joined(folder, tiles, gapsAreNodata); })
        ->text;
}

}  // namespace verdure
