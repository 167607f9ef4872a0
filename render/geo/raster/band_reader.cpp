#include "render/geo/raster/band_reader.hpp"

#include <gdal_priv.h>

#include <optional>

#include "render/geo/raster/overview_check.hpp"
#include "render/geo/remote_files.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {
namespace {

ivec2 sizeOf(GDALRasterBand& band) {
    return {band.GetXSize(), band.GetYSize()};
}

/// Returns how many pixels one cell of a band's coarse copy spans. The raster's summary has cells no finer,
/// so the file is read only once.
int strideOfCopy(GDALRasterBand& band) {
    constexpr int kMostCells = 4100;
    int stride = 1;
    while (std::max(band.GetXSize(), band.GetYSize()) / stride > kMostCells) stride *= 2;
    return stride;
}

bool isCoarserThan(const PixelWindow& window, int stride) {
    return std::max(window.extent.x, window.extent.y) >= stride &&
           glm::all(glm::lessThanEqual(window.samples, (window.extent + stride - 1) / stride));
}

/// The cell under the middle of each sample, which is also what GDAL picks.
template <typename T, typename Stored>
Grid<T> picked(const Grid<Stored>& copy, ivec2 bandSize, const PixelWindow& window) {
    constexpr double kPastTies = 1e-10;
    const auto cellsAlong = [&](int axis) {
        const double step = 1.0 * window.extent[axis] / window.samples[axis];
        const double cellsPerPixel = 1.0 * copy.size()[axis] / bandSize[axis];
        std::vector<int> cells(window.samples[axis]);
        for (int index = 0; index < std::ssize(cells); ++index) {
            const double pixel = window.origin[axis] + (index + 0.5) * step + kPastTies;
            cells[index] = std::min(static_cast<int>(pixel * cellsPerPixel), copy.size()[axis] - 1);
        }
        return cells;
    };
    const std::vector<int> columns = cellsAlong(0);
    const std::vector<int> rows = cellsAlong(1);
    Grid<T> samples(window.samples);
    for (int y = 0; y < window.samples.y; ++y) {
        for (int x = 0; x < window.samples.x; ++x)
            samples.at(x, y) = static_cast<T>(copy.at(columns[x], rows[y]));
    }
    return samples;
}

}  // namespace

bool BandReader::hasManyFiles() const {
    return fileCount_ > NoFolderListing::kFewFiles;
}

void BandReader::shunInterpolatedOverviews(GDALRasterBand& band) {
    constexpr int kSampleSide = 256;
    // A VRT with no overviews of its own still reads those of its sources.
    if (band.GetOverviewCount() == 0 && fileCount_ < 2) return;
    const Grid<float> sample =
        read<float>(band, {ivec2(0), sizeOf(band), glm::min(sizeOf(band), kSampleSide)});
    shunsOverviews_ = coarseReadsInterpolate(
        sample, sizeOf(band), [&](const PixelWindow& window) { return fromFiles<float>(band, window); });
    if (!shunsOverviews_) return;
    copies_ = {};
    reserved_.resize(copiedBytes_ = 0);
}

/// GDAL uses no overview for a read at full resolution, whatever the format.
template <typename T>
Grid<T> BandReader::rowByRow(GDALRasterBand& band, const PixelWindow& window) const {
    const dvec2 stride = dvec2(window.extent) / dvec2(window.samples);
    const ivec2 rowSize(window.extent.x, 1);
    Grid<T> cells(window.samples);
    for (int y = 0; y < cells.height(); ++y) {
        const ivec2 first = window.origin + ivec2(0, (y + 0.5) * stride.y);
        const Grid<T> row = fromFiles<T>(band, {first, rowSize, rowSize});
        for (int x = 0; x < cells.width(); ++x)
            cells.at(x, y) = row.at(static_cast<int>((x + 0.5) * stride.x), 0);
    }
    return cells;
}

template <typename T>
Grid<T> BandReader::fromFiles(GDALRasterBand& band, const PixelWindow& window) const {
    if (shunsOverviews_ && window.samples != window.extent) return rowByRow<T>(band, window);
    const NoFolderListing quick(fileCount_);
    // The mosaic already knows where its tiles lie. Working out each one's CRS again is most of opening it.
    std::optional<CPLConfigOptionSetter> noCrs;
    if (hasManyFiles()) noCrs.emplace("GDAL_GEOREF_SOURCES", "PAM", /*bSetOnlyIfUndefined=*/false);
    const auto& [origin, extent, samples] = window;
    Grid<T> cells(samples);
    if (band.RasterIO(GF_Read, origin.x, origin.y, extent.x, extent.y, cells.values().data(), samples.x,
                      samples.y, std::is_same_v<T, float> ? GDT_Float32 : GDT_Byte, 0, 0,
                      nullptr) != CE_None) {
        failReading(name_, "cannot read its cells");
    }
    return cells;
}

template <typename T>
const Grid<T>& BandReader::copyOf(GDALRasterBand& band) {
    auto& copies = std::get<Copies<T>>(copies_);
    if (const auto found = copies.find(&band); found != copies.end()) return found->second;
    const int stride = strideOfCopy(band);
    const PixelWindow whole{ivec2(0), sizeOf(band), (sizeOf(band) + stride - 1) / stride};
    const Grid<T>& copy = copies.emplace(&band, fromFiles<T>(band, whole)).first->second;
    reserved_.resize(copiedBytes_ += copy.bytes());
    return copy;
}

template <typename T>
Grid<T> BandReader::read(GDALRasterBand& band, const PixelWindow& window) {
    if (!keepsCopies() || !isCoarserThan(window, strideOfCopy(band))) return fromFiles<T>(band, window);
    if (band.GetRasterDataType() == GDT_Byte) return picked<T>(copyOf<uint8_t>(band), sizeOf(band), window);
    return picked<T>(copyOf<T>(band), sizeOf(band), window);
}

Grid<uint8_t> BandReader::mask(GDALRasterBand& band, const PixelWindow& window, const Grid<float>& values) {
    if (band.GetMaskFlags() == GMF_ALL_VALID) return Grid<uint8_t>(window.samples, 255);
    if (!keepsCopies() || band.GetMaskFlags() != GMF_NODATA)
        return read<uint8_t>(*band.GetMaskBand(), window);
    // GDAL would make this mask by reading the tiles again.
    const auto nodata = static_cast<float>(band.GetNoDataValue());
    Grid<uint8_t> valid(window.samples);
    std::ranges::transform(values.values(), valid.values().begin(),
                           [&](float value) { return value == nodata || std::isnan(value) ? 0 : 255; });
    return valid;
}

template Grid<float> BandReader::read(GDALRasterBand& band, const PixelWindow& window);

}  // namespace verdure
