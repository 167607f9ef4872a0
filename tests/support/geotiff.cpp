#include "tests/support/geotiff.hpp"

#include <gdal.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "render/core/grid.hpp"
#include "render/geo/crs.hpp"
#include "render/geo/gdal.hpp"

namespace verdure::test {

void writeGeoTiff(const std::filesystem::path& path, const RasterGrid& grid,
                  const std::function<double(dvec2)>& valueAt) {
    const dvec2 northWest(grid.southWest.x, grid.bounds().max.y);
    Grid<float> values(grid.cells);
    for (int y = 0; y < values.height(); ++y) {
        for (int x = 0; x < values.width(); ++x) {
            values.at(x, y) =
                static_cast<float>(valueAt(northWest + grid.cellSize * dvec2(x + 0.5, -y - 0.5)));
        }
    }

    startGdal();
    const std::unique_ptr<void, decltype(&GDALClose)> file(
        GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), grid.cells.x, grid.cells.y, 1, GDT_Float32,
                   nullptr),
        &GDALClose);
    if (!file) throw std::runtime_error(CPLGetLastErrorMsg());
    std::array<double, 6> georeference{northWest.x, grid.cellSize, 0, northWest.y, 0, -grid.cellSize};
    GDALSetGeoTransform(file.get(), georeference.data());
    if (!grid.crs.empty()) GDALSetProjection(file.get(), Crs::fromDefinition(grid.crs).value().wkt().c_str());
    GDALRasterBandH band = GDALGetRasterBand(file.get(), 1);
    if (grid.nodata) GDALSetRasterNoDataValue(band, *grid.nodata);
    if (GDALRasterIO(band, GF_Write, 0, 0, grid.cells.x, grid.cells.y, values.values().data(), grid.cells.x,
                     grid.cells.y, GDT_Float32, 0, 0) != CE_None) {
        throw std::runtime_error(CPLGetLastErrorMsg());
    }
}

}  // namespace verdure::test
