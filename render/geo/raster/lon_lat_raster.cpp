#include "render/geo/raster/lon_lat_raster.hpp"

#include <fmt/format.h>
#include <gdal_alg.h>

#include "render/geo/crs.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/raster/gdal_programs.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

bool isVoid(float value) {
    return std::isnan(value);
}

/// The dataset reads and writes the raster's own cells.
GDALDatasetUniquePtr viewOf(LonLatRaster& raster, double eastDegrees = 0) {
    startGdal();
    GDALDatasetUniquePtr view(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", raster.cells.width(), raster.cells.height(), 0, GDT_Float32, nullptr));
    CPLStringList options;
    options.SetNameValue("DATAPOINTER", fmt::format("{}", fmt::ptr(raster.cells.values().data())).c_str());
    view->AddBand(GDT_Float32, options.List());
    const dvec2 cell = raster.cellDegrees();
    std::array transform{raster.bounds.min.x - eastDegrees, cell.x, 0.0, raster.bounds.max.y, 0.0, -cell.y};
    view->SetGeoTransform(transform.data());
    view->SetProjection(Crs::lonLat().wkt().c_str());
    return view;
}

}  // namespace

bool LonLatRaster::hasData() const {
    return !std::ranges::all_of(cells.values(), isVoid);
}

const char* resamplingOf(CellKind kind) {
    if (kind == CellKind::Heights) return "cubic";
    return kind == CellKind::Amounts ? "average" : "near";
}

void warpOnto(LonLatRaster& raster, GDALDataset& source, CellKind kind, double eastDegrees) {
    if (gdalWarp(*viewOf(raster, eastDegrees), source, fmt::format("-r {}", resamplingOf(kind)))) return;
    throw std::runtime_error(fmt::format("cannot resample a raster: {}", CPLGetLastErrorMsg()));
}

Grid<float> heightsOnGridOf(const LonLatRaster& model, LonLatRaster source) {
    LonLatRaster result{model.bounds, Grid<float>(model.cells.size())};
    warpOnto(result, *viewOf(source), CellKind::Heights);
    return std::move(result.cells);
}

void fillVoids(LonLatRaster& raster) {
    if (std::ranges::none_of(raster.cells.values(), isVoid)) return;
    const GDALDatasetUniquePtr view = viewOf(raster);
    GDALRasterBand* band = view->GetRasterBand(1);
    band->SetNoDataValue(std::numeric_limits<double>::quiet_NaN());
    CPLStringList options;
    options.SetNameValue("TEMP_FILE_DRIVER", "MEM");
    const double reachCells = raster.cells.width() + raster.cells.height();
    if (GDALFillNodata(band, nullptr, reachCells, 0, 0, options.List(), nullptr, nullptr) != CE_None)
        throw std::runtime_error(fmt::format("cannot fill a raster's voids: {}", CPLGetLastErrorMsg()));
}

void writeGeoTiff(const fs::path& path, LonLatRaster raster, CellKind kind, double nodata) {
    std::string flags = "-of GTiff -co TILED=YES -co COMPRESS=DEFLATE -co ZLEVEL=1 ";
    flags += kind == CellKind::Heights ? "-co PREDICTOR=3" : "-ot Byte";
    // A band with no voids is quicker to read if it declares no value for them.
    if (std::ranges::any_of(raster.cells.values(), isVoid)) flags += fmt::format(" -a_nodata {}", nodata);
    std::ranges::replace_if(raster.cells.values(), isVoid, static_cast<float>(nodata));
    finishFile(gdalTranslate(path, *viewOf(raster), flags), path);
}

}  // namespace verdure
