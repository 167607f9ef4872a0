#include "render/geo/raster/picture_reader.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include "render/core/error.hpp"
#include "render/geo/raster/raster_dataset.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {
namespace {

constexpr int kMostBands = 4;

std::vector<vec4> paletteOf(GDALRasterBand& band) {
    const GDALColorTable* table = band.GetColorTable();
    std::vector<vec4> palette(table != nullptr ? 256 : 0, vec4(0));
    for (int index = 0; index < std::ssize(palette); ++index) {
        if (const GDALColorEntry* entry = table->GetColorEntry(index))
            palette[index] = {entry->c1, entry->c2, entry->c3, entry->c4};
    }
    return palette;
}

}  // namespace

PictureReader::PictureReader(const std::filesystem::path& path) : path_(path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        throw InputError(fmt::format("{}: it is a folder, not a picture", path.string()));
    dataset_ = openRasterDataset(path, {});
    noteSourceFiles(*dataset_);
    if (bands() > kMostBands) {
        throw InputError(fmt::format("{}: it has {} bands, and a picture has up to {}", path.string(),
                                     bands(), kMostBands));
    }
    palette_ = paletteOf(*dataset_->GetRasterBand(1));
}

PictureReader::~PictureReader() = default;

ivec2 PictureReader::size() const {
    return {dataset_->GetRasterXSize(), dataset_->GetRasterYSize()};
}

int PictureReader::bands() const {
    return dataset_->GetRasterCount();
}

bool PictureReader::holdsColours() const {
    return dataset_->GetRasterBand(1)->GetRasterDataType() == GDT_Byte;
}

std::vector<vec4> PictureReader::row(int y) const {
    // Else the rest of a JPEG that is cut short reads as grey.
    const CPLConfigOptionSetter strict("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE",
                                       /*bSetOnlyIfUndefined=*/false);
    const int width = size().x;
    std::vector<vec4> values(width, vec4(0));
    if (dataset_->RasterIO(GF_Read, 0, y, width, 1, values.data(), width, 1, GDT_Float32, bands(), nullptr,
                           sizeof(vec4), 0, sizeof(float), nullptr) != CE_None) {
        throw InputError(
            fmt::format("{}: it is truncated or damaged: {}", path_.string(), CPLGetLastErrorMsg()));
    }
    if (holdsColours()) {
        for (vec4& value : values) value = colourOf(value);
    }
    return values;
}

Image PictureReader::image() const {
    Image picture(size());
    for (int y = 0; y < picture.height(); ++y)
        std::ranges::transform(row(y), &picture.at(0, y), [](vec4 colour) { return u8vec4(colour); });
    return picture;
}

vec4 PictureReader::colourOf(vec4 stored) const {
    if (!palette_.empty()) return palette_[static_cast<size_t>(stored.x)];
    const int count = bands();
    const float alpha = count % 2 == 0 ? stored[count - 1] : 255;
    return {count < 3 ? vec3(stored.x) : vec3(stored), alpha};
}

}  // namespace verdure
