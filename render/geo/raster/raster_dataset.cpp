#include "render/geo/raster/raster_dataset.hpp"

#include <cpl_vsi_error.h>
#include <fmt/core.h>
#include <gdal_priv.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/dataset.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/raster/mosaic.hpp"
#include "render/geo/remote_files.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<GDALDataset> openFile(const fs::path& path, const char* option = nullptr) {
    const std::array<const char*, 2> options{option, nullptr};
    return openDataset(gdalNameOf(path), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, options.data());
}

/// A server that refuses a URL, or has no raster there, will say the same the next time.
[[noreturn]] void refuseUnopened(const fs::path& path) {
    constexpr std::string_view kProblem = "cannot open it as a raster";
    const std::string reason = CPLGetLastErrorMsg();
    const bool mayPass =
        VSIGetLastErrorNo() == VSIE_HttpError && !reason.starts_with("HTTP response code: 4");
    if (mayPass) failReading(path, kProblem);
    throw InputError(withoutUrlSecrets(fmt::format("{}: {}: {}", path.string(), kProblem, reason)));
}

[[noreturn]] void refuseBandless(GDALDataset& dataset, const fs::path& path) {
    const char* part = dataset.GetMetadataItem("SUBDATASET_1_NAME", "SUBDATASETS");
    if (part == nullptr) throw InputError(fmt::format("{}: it has no raster band", path.string()));
    throw InputError(fmt::format("{}: it holds several rasters; name one, such as {}", path.string(), part));
}

}  // namespace

std::unique_ptr<GDALDataset> openRasterDataset(const fs::path& path, const RasterReading& reading) {
    startGdal();
    // GDAL remembers what a server once said, so a scene that is opened again would miss a change there.
    if (isRemote(gdalNameOf(path))) VSICurlClearCache();
    std::unique_ptr<GDALDataset> dataset = openFile(path);
    if (!dataset) {
        if (const std::string vrt = mosaicOfFolder(path, reading); !vrt.empty()) dataset = openFile(vrt);
    } else if (reading.encoding && std::string_view(dataset->GetDriverName()) == "GTiff") {
        // Its overviews round each colour on its own, and one step of red is 256 m or more.
        dataset = openFile(path, "OVERVIEW_LEVEL=NONE");
    }
    if (!dataset) refuseUnopened(path);
    if (dataset->GetRasterCount() == 0) refuseBandless(*dataset, path);
    return dataset;
}

double rasterPixelsIn(const fs::path& path) {
    constexpr int kBandsOfAPicture = 4;
    const std::unique_ptr<GDALDataset> dataset = openRasterDataset(path, {});
    return 1.0 * dataset->GetRasterXSize() * dataset->GetRasterYSize() *
           std::max(1.0 * dataset->GetRasterCount() / kBandsOfAPicture, 1.0);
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

}  // namespace verdure
