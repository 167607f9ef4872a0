#include "render/geo/raster_file.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include <array>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/gdal.hpp"

namespace verdure {
namespace {

constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();

/// What many tools write for "no data" without declaring it.
constexpr float kCustomaryNodata = -9999;

dmat3 georeferenceOf(GDALDataset& dataset) {
    std::array<double, 6> t{};
    if (dataset.GetGeoTransform(t.data()) != CE_None) t = {0, 1, 0, 0, 0, -1};
    return {t[1], t[4], 0, t[2], t[5], 0, t[0], t[3], 1};
}

/// Elevations are in metres unless the band says otherwise, as GDAL's drivers spell it.
double metresPerUnit(GDALRasterBand& band) {
    const std::string unit = lowerCase(band.GetUnitType());
    if (unit == "us survey foot" || unit == "ftus" || unit == "us-ft") return 1200.0 / 3937;
    return unit == "ft" || unit == "foot" || unit == "feet" ? 0.3048 : 1;
}

float meanOfValid(const Grid<float>& samples, ivec2 first, int side) {
    const ivec2 end = glm::min(first + side, samples.size());
    float sum = 0;
    int count = 0;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            if (std::isnan(samples.at(x, y))) continue;
            sum += samples.at(x, y);
            ++count;
        }
    }
    return count > 0 ? sum / static_cast<float>(count) : kVoid;
}

}  // namespace

RasterFile::RasterFile(std::filesystem::path path, ValidRange valid) : path_(std::move(path)), valid_(valid) {
    startGdal();
    dataset_.reset(GDALDataset::Open(path_.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
    if (!dataset_) {
        throw InputError(
            fmt::format("{}: cannot open it as a raster: {}", path_.string(), CPLGetLastErrorMsg()));
    }
    if (dataset_->GetRasterCount() == 0)
        throw InputError(fmt::format("{}: it has no raster band", path_.string()));
    if (dataset_->GetRasterBand(1)->GetColorInterpretation() == GCI_RedBand) {
        throw InputError(fmt::format("{}: it is a colour picture; give one band of values", path_.string()));
    }
    size_ = {dataset_->GetRasterXSize(), dataset_->GetRasterYSize()};
    crsFromPixel_ = georeferenceOf(*dataset_);
    if (!std::isnormal(glm::determinant(crsFromPixel_))) {
        throw InputError(fmt::format("{}: its cells have no size", path_.string()));
    }
    const OGRSpatialReference* reference = dataset_->GetSpatialRef();
    if (reference != nullptr && (reference->IsGeographic() != 0 || reference->IsProjected() != 0))
        crs_.emplace(*reference);
}

RasterFile::~RasterFile() = default;

Box2 RasterFile::bounds() const {
    const Box2 pixels{{0, 0}, size_};
    Box2 box;
    for (int corner = 0; corner < Box2::kCorners; ++corner)
        box.add(dvec2(crsFromPixel_ * dvec3(pixels.corner(corner), 1)));
    return box;
}

// GDAL only picks samples, from an overview if it has one. Averaging is done here, because
// GDAL's would mix undeclared voids into their neighbours.
Grid<float> RasterFile::read(int level, ivec2 origin, ivec2 size) const {
    Grid<float> cells(size, kVoid);
    const int step = 1 << level;
    const ivec2 first = glm::max(origin, 0);
    const ivec2 end = glm::min(origin + size, (size_ + step - 1) / step);
    if (first.x >= end.x || first.y >= end.y) return cells;

    const int samplesPerCell = std::min(step, 4);
    const int stride = step / samplesPerCell;
    const ivec2 extent = glm::min(end * step, size_) - first * step;
    const Grid<float> samples = readPixels(first * step, extent, (extent + stride - 1) / stride);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            cells.at(x - origin.x, y - origin.y) =
                meanOfValid(samples, (ivec2(x, y) - first) * samplesPerCell, samplesPerCell);
        }
    }
    return cells;
}

Grid<float> RasterFile::pick(int level, ivec2 origin, ivec2 size) const {
    const int step = 1 << level;
    const ivec2 last = (size_ - 1) / step;
    const ivec2 first = glm::clamp(origin, ivec2(0), last);
    const ivec2 end = glm::clamp(origin + size - 1, ivec2(0), last) + 1;
    const Grid<float> inside =
        readPixels(first * step, glm::min(end * step, size_) - first * step, end - first);
    Grid<float> cells(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            cells.at(x, y) = inside.clamped(origin.x + x - first.x, origin.y + y - first.y);
    }
    return cells;
}

Grid<float> RasterFile::readPixels(ivec2 origin, ivec2 extent, ivec2 samples) const {
    Grid<float> values(samples);
    Grid<uint8_t> mask(samples);
    const std::scoped_lock lock(mutex_);
    const auto readBand = [&](GDALRasterBand& from, void* into, GDALDataType type) {
        if (from.RasterIO(GF_Read, origin.x, origin.y, extent.x, extent.y, into, samples.x, samples.y, type,
                          0, 0, nullptr) != CE_None) {
            throw InputError(
                fmt::format("{}: cannot read its cells: {}", path_.string(), CPLGetLastErrorMsg()));
        }
    };
    GDALRasterBand& band = *dataset_->GetRasterBand(1);
    readBand(band, values.values().data(), GDT_Float32);
    readBand(*band.GetMaskBand(), mask.values().data(), GDT_Byte);

    const double scale = band.GetScale() * metresPerUnit(band);
    const double offset = band.GetOffset() * metresPerUnit(band);
    for (size_t index = 0; index < values.values().size(); ++index) {
        float& value = values.values()[index];
        const bool masked = mask.values()[index] == 0 || value == kCustomaryNodata;
        value = static_cast<float>(value * scale + offset);
        if (masked || value < valid_.low || value > valid_.high) value = kVoid;
    }
    return values;
}

}  // namespace verdure
