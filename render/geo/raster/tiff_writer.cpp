#include "render/geo/raster/tiff_writer.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>
#include <unistd.h>

#include "render/geo/gdal.hpp"

namespace verdure {
namespace {

void expect(bool done) {
    if (!done) throw std::runtime_error(fmt::format("cannot encode a TIFF: {}", CPLGetLastErrorMsg()));
}

void locate(GDALDataset& dataset, const TiffGrid& place) {
    std::array transform{place.origin.x, place.perColumn.x, place.perRow.x,
                         place.origin.y, place.perColumn.y, place.perRow.y};
    expect(dataset.SetGeoTransform(transform.data()) == CE_None &&
           dataset.SetProjection(place.crs.wkt().c_str()) == CE_None);
}

void setPalette(GDALRasterBand& band, std::span<const u8vec4> palette) {
    GDALColorTable table;
    for (const u8vec4 colour : palette) {
        const GDALColorEntry entry{colour.r, colour.g, colour.b, colour.a};
        table.SetColorEntry(table.GetColorEntryCount(), &entry);
    }
    expect(band.SetColorTable(&table) == CE_None);
}

void write(const std::string& path, const TiffPixels& pixels, const std::optional<TiffGrid>& georeference) {
    const GDALDataType type =
        std::array{GDT_Byte, GDT_UInt32, GDT_Float32}.at(static_cast<size_t>(pixels.sample));
    const std::array<const char*, 5> options{"COMPRESS=DEFLATE", "ZLEVEL=1",
                                             pixels.bands > 1 ? "PHOTOMETRIC=RGB" : nullptr,
                                             pixels.bands == 4 ? "ALPHA=YES" : nullptr, nullptr};
    const ivec2 size = pixels.size;
    const GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        path.c_str(), size.x, size.y, pixels.bands, type, const_cast<char**>(options.data())));
    expect(dataset != nullptr);
    if (georeference) locate(*dataset, *georeference);
    if (!pixels.palette.empty()) setPalette(*dataset->GetRasterBand(1), pixels.palette);
    for (int band = 1; band <= pixels.bands && type == GDT_Float32; ++band)
        dataset->GetRasterBand(band)->SetNoDataValue(std::numeric_limits<double>::quiet_NaN());
    const GSpacing bytes = GDALGetDataTypeSizeBytes(type);
    expect(dataset->RasterIO(GF_Write, 0, 0, size.x, size.y, const_cast<void*>(pixels.interleaved), size.x,
                             size.y, type, pixels.bands, nullptr, bytes * pixels.bands,
                             bytes * pixels.bands * size.x, bytes, nullptr) == CE_None);
}

}  // namespace

std::string encodeTiff(const TiffPixels& pixels, const std::optional<TiffGrid>& georeference) {
    startGdal();
    const std::string path = fmt::format("/vsimem/encoding-{}.tif", gettid());
    write(path, pixels, georeference);
    vsi_l_offset length = 0;
    const std::unique_ptr<GByte, decltype(&VSIFree)> bytes(VSIGetMemFileBuffer(path.c_str(), &length, TRUE),
                                                           &VSIFree);
    expect(bytes != nullptr);
    return {reinterpret_cast<const char*>(bytes.get()), length};
}

}  // namespace verdure
