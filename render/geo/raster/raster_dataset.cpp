#include "render/geo/raster/raster_dataset.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>
#include <gdal_utils.h>

#include <set>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/geo/gdal.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxMosaicTiles = 10'000;

std::unique_ptr<GDALDataset> openFile(const fs::path& path, const char* option = nullptr) {
    const std::array<const char*, 2> options{option, nullptr};
    return std::unique_ptr<GDALDataset>(
        GDALDataset::Open(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, nullptr, options.data()));
}

/// By extension, since GDAL would also open the overviews and masks that lie beside them.
std::set<fs::path> tilesIn(const fs::path& folder) {
    static const std::vector<std::string> kExtensions{".tif", ".tiff", ".hgt", ".asc", ".img", ".bil",
                                                      ".dt1", ".dt2",  ".png", ".jpg", ".jp2"};
    std::set<fs::path> tiles;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (isAmong(lowerCase(entry.path().extension().string()), kExtensions)) tiles.insert(entry.path());
        if (tiles.size() > kMaxMosaicTiles) {
            throw InputError(fmt::format("{}: it holds over {} tiles; join them with gdalbuildvrt",
                                         folder.string(), kMaxMosaicTiles));
        }
    }
    return tiles;
}

std::unique_ptr<GDALDataset> mosaicOf(const std::set<fs::path>& tiles, const RasterReading& reading) {
    CPLStringList names;
    for (const fs::path& tile : tiles) names.AddString(tile.c_str());
    // Unless it is strict, GDAL leaves out a tile that differs from the first.
    CPLStringList arguments(CSLTokenizeString("-strict -resolution highest"));
    if (reading.content != RasterContent::Photo && !reading.encoding)
        arguments.AddString("-vrtnodata").AddString("-9999");  // For the gaps between tiles.
    const std::unique_ptr<GDALBuildVRTOptions, decltype(&GDALBuildVRTOptionsFree)> options(
        GDALBuildVRTOptionsNew(arguments.List(), nullptr), &GDALBuildVRTOptionsFree);
    std::unique_ptr<GDALDataset> mosaic(GDALDataset::FromHandle(
        GDALBuildVRT("", names.size(), nullptr, names.List(), options.get(), nullptr)));
    if (!mosaic) return nullptr;
    if (const auto first = openFile(*tiles.begin())) {
        for (int band = 1; band <= std::min(first->GetRasterCount(), mosaic->GetRasterCount()); ++band)
            mosaic->GetRasterBand(band)->SetUnitType(first->GetRasterBand(band)->GetUnitType());
    }
    return mosaic;
}

[[noreturn]] void refuseBandless(GDALDataset& dataset, const fs::path& path) {
    const char* part = dataset.GetMetadataItem("SUBDATASET_1_NAME", "SUBDATASETS");
    if (part == nullptr) throw InputError(fmt::format("{}: it has no raster band", path.string()));
    throw InputError(fmt::format("{}: it holds several rasters; name one, such as {}", path.string(), part));
}

}  // namespace

std::unique_ptr<GDALDataset> openRasterDataset(const fs::path& path, const RasterReading& reading) {
    startGdal();
    std::unique_ptr<GDALDataset> dataset = openFile(path);
    if (!dataset) {
        if (const std::set<fs::path> tiles = tilesIn(path); !tiles.empty())
            dataset = mosaicOf(tiles, reading);
    } else if (reading.encoding && std::string_view(dataset->GetDriverName()) == "GTiff") {
        // Its overviews round each colour on its own, and one step of red is 256 m or more.
        dataset = openFile(path, "OVERVIEW_LEVEL=NONE");
    }
    if (!dataset) {
        throw InputError(
            fmt::format("{}: cannot open it as a raster: {}", path.string(), CPLGetLastErrorMsg()));
    }
    if (dataset->GetRasterCount() == 0) refuseBandless(*dataset, path);
    return dataset;
}

std::unique_ptr<GDALDataset> datasetInMemory(Grid<float> values) {
    startGdal();
    const ivec2 size = values.size();
    std::unique_ptr<GDALDataset> dataset(
        GetGDALDriverManager()->GetDriverByName("MEM")->Create("", size.x, size.y, 1, GDT_Float32, nullptr));
    if (!dataset ||
        dataset->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, size.x, size.y, values.values().data(), size.x,
                                            size.y, GDT_Float32, 0, 0) != CE_None)
        throw std::bad_alloc();
    return dataset;
}

std::string fileStamps(GDALDataset& dataset) {
    const CPLStringList files(dataset.GetFileList());
    constexpr uintmax_t kMostHashedBytes = 64 << 20;
    uintmax_t hashedBytes = 0;
    std::string stamps;
    for (int index = 0; index < files.size(); ++index) {
        std::error_code error;  // GDAL also opens what is not a plain file, whose size then reads as huge.
        const uintmax_t bytes = fs::file_size(files[index], error);
        if (bytes <= kMostHashedBytes - hashedBytes) {
            hashedBytes += bytes;
            stamps += fmt::format("{} ", hashBytes(readFile(files[index], kMostHashedBytes)));
        } else {
            stamps += fmt::format("{} {} ", bytes,
                                  fs::last_write_time(files[index], error).time_since_epoch().count());
        }
    }
    return stamps;
}

}  // namespace verdure
