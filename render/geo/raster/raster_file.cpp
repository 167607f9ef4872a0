#include "render/geo/raster/raster_file.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include <array>

#include "render/core/error.hpp"
#include "render/geo/raster/raster_dataset.hpp"
#include "render/geo/raster/raster_decoder.hpp"
#include "render/geo/raster/spikes.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {
namespace {

constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();

dmat3 northUpOver(const Box2& bounds, ivec2 size) {
    const dvec2 cell = bounds.size() / dvec2(size);
    return {cell.x, 0, 0, 0, -cell.y, 0, bounds.min.x, bounds.max.y, 1};
}

/// Calls `visit` with the index of each sample under a cell.
template <typename Visit>
void forEachSample(ivec2 samples, ivec2 first, int side, Visit visit) {
    const ivec2 end = glm::min(first + side, samples);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) visit(x, y);
    }
}

float meanOf(const Grid<float>& samples, ivec2 first, int side) {
    vec2 sum(0);
    forEachSample(samples.size(), first, side, [&](int x, int y) {
        if (!std::isnan(samples.at(x, y))) sum += vec2(samples.at(x, y), 1);
    });
    return sum.y > 0 ? sum.x / sum.y : kVoid;
}

u8vec4 meanOf(const Grid<vec4>& samples, ivec2 first, int side) {
    vec4 sum(0);
    float count = 0;
    forEachSample(samples.size(), first, side, [&](int x, int y) {
        sum += samples.at(x, y);
        ++count;
    });
    return sum.a > 0 ? quantised({vec3(sum) / sum.a, sum.a / count}) : u8vec4(0);
}

// GDAL only picks samples, from an overview if it has one. Averaging is done here, because
// GDAL's would mix undeclared voids into their neighbours.
template <typename Cell, typename ReadSamples>
Grid<Cell> averaged(Grid<Cell> cells, int level, ivec2 origin, ivec2 fileSize, ReadSamples readSamples) {
    const int step = 1 << level;
    const ivec2 first = glm::max(origin, 0);
    const ivec2 end = glm::min(origin + cells.size(), (fileSize + step - 1) / step);
    if (first.x >= end.x || first.y >= end.y) return cells;

    const int samplesPerCell = std::min(step, 4);
    const int stride = step / samplesPerCell;
    const ivec2 extent = glm::min(end * step, fileSize) - first * step;
    const auto samples = readSamples(PixelWindow{first * step, extent, (extent + stride - 1) / stride});
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            cells.at(x - origin.x, y - origin.y) =
                meanOf(samples, (ivec2(x, y) - first) * samplesPerCell, samplesPerCell);
        }
    }
    return cells;
}

/// Joins the runs of a window whose columns repeat, unless `columnsRound` is 0.
template <typename ReadRun>
auto wrapped(int columnsRound, int level, ivec2 origin, ivec2 size, ReadRun readRun) {
    if (columnsRound == 0) return readRun(origin, size);
    const int period = ((columnsRound - 1) >> level) + 1;
    decltype(readRun(origin, size)) cells(size);
    for (int done = 0; done < size.x;) {
        const int first = ((origin.x + done) % period + period) % period;
        const auto run =
            readRun(ivec2(first, origin.y), ivec2(std::min(size.x - done, period - first), size.y));
        for (int y = 0; y < size.y; ++y) std::copy_n(&run.at(0, y), run.width(), &cells.at(done, y));
        done += run.width();
    }
    return cells;
}

}  // namespace

RasterFile::RasterFile(std::filesystem::path path, ValidRange valid, const RasterReading& reading)
    : path_(std::move(path)),
      valid_(valid),
      reading_(reading),
      dataset_(openRasterDataset(path_, reading)),
      size_(dataset_->GetRasterXSize(), dataset_->GetRasterYSize()) {
    files_ = noteSourceFiles(*dataset_);
    watch_ = std::make_shared<const FileWatch>(files_);
    decoder_ = std::make_unique<RasterDecoder>(*dataset_, reading, path_.string(), files_.size());
    place();
    if (!std::isnormal(glm::determinant(crsFromPixel_))) {
        throw InputError(fmt::format("{}: its cells have no size", path_.string()));
    }
    if (reading.content == RasterContent::Heights) roundingStep_ = decoder_->roundingStep();
}

RasterFile::RasterFile(std::filesystem::path name, ValidRange valid, const Grid<float>& wholeEarth)
    : path_(std::move(name)),
      valid_(valid),
      dataset_(datasetInMemory(wholeEarth)),
      decoder_(std::make_unique<RasterDecoder>(*dataset_, reading_, path_.string(), 0)),
      size_(wholeEarth.size()),
      crs_(Crs::lonLat()),
      crsFromPixel_(northUpOver({{-180, -90}, {180, 90}}, size_)),
      hasGeoreference_(true) {}

RasterFile::~RasterFile() = default;

int RasterFile::columnsRoundGlobe() const {
    const double columns = std::round(360 / std::abs(crsFromPixel_[0].x));
    return hasGeoreference_ && crsFromPixel_[1].x == 0 && columns <= size_.x ? static_cast<int>(columns) : 0;
}

void RasterFile::place() {
    std::array<double, 6> t{};
    hasGeoreference_ = !reading_.sizeMetres && dataset_->GetGeoTransform(t.data()) == CE_None;
    if (!hasGeoreference_) {
        const int longest = std::max(size_.x, size_.y);
        const dvec2 metres = dvec2(size_) * (reading_.sizeMetres.value_or(longest) / longest);
        crsFromPixel_ = northUpOver(reading_.bounds.value_or(Box2{{0, -metres.y}, {metres.x, 0}}), size_);
        return;
    }
    crsFromPixel_ = {t[1], t[4], 0, t[2], t[5], 0, t[0], t[3], 1};
    crs_ = Crs::fromReference(dataset_->GetSpatialRef());
}

int RasterFile::bands() const {
    return dataset_->GetRasterCount();
}

bool RasterFile::declaresUnit() const {
    return decoder_->declaresUnit();
}

bool RasterFile::alphaIsInfrared() const {
    return decoder_->alphaIsInfrared();
}

std::string RasterFile::stamp() const {
    std::string stamp = stampOfFiles(files_);
    watch_->expectUnchanged();
    return stamp;
}

template <typename Decode>
auto RasterFile::decoded(Decode decode) const try {
    const std::scoped_lock lock(mutex_);
    auto pixels = decode();
    watch_->expectUnchanged();
    return pixels;
} catch (const InputError&) {
    watch_->expectUnchanged();  // A file that is being copied over looks cut short.
    throw;
}

Box2 RasterFile::bounds() const {
    const Box2 pixels{{0, 0}, size_};
    Box2 box;
    for (int corner = 0; corner < Box2::kCorners; ++corner)
        box.add(dvec2(crsFromPixel_ * dvec3(pixels.corner(corner), 1)));
    return box;
}

Grid<float> RasterFile::read(int level, ivec2 origin, ivec2 size, size_t* spikes) const {
    return wrapped(columnsRound_, level, origin, size, [&](ivec2 first, ivec2 run) {
        return averaged(Grid<float>(run, kVoid), level, first, size_,
                        [&](const PixelWindow& window) { return readPixels(window, spikes); });
    });
}

Image RasterFile::colours(int level, ivec2 origin, ivec2 size) const {
    return wrapped(columnsRound_, level, origin, size, [&](ivec2 first, ivec2 run) {
        return averaged(Image(run, u8vec4(0)), level, first, size_, [&](const PixelWindow& window) {
            return decoded([&] { return decoder_->colours(window); });
        });
    });
}

Grid<float> RasterFile::pick(int level, ivec2 origin, ivec2 size) const {
    return wrapped(columnsRound_, level, origin, size,
                   [&](ivec2 first, ivec2 run) { return pickOnce(level, first, run); });
}

Grid<float> RasterFile::pickOnce(int level, ivec2 origin, ivec2 size) const {
    const int step = 1 << level;
    const ivec2 last = (size_ - 1) / step;
    const ivec2 first = glm::clamp(origin, ivec2(0), last);
    const ivec2 end = glm::clamp(origin + size - 1, ivec2(0), last) + 1;
    const Grid<float> inside =
        readPixels({first * step, glm::min(end * step, size_) - first * step, end - first});
    Grid<float> cells(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            cells.at(x, y) = inside.clamped(origin.x + x - first.x, origin.y + y - first.y);
    }
    return cells;
}

Grid<float> RasterFile::sample() const {
    return decoded([&] { return decoder_->values(decoder_->overview()); });
}

Grid<float> RasterFile::storedSample() const {
    return decoded([&] { return decoder_->unscaled(decoder_->overview()); });
}

/// It errs on the large side: feet count as metres, and a grid with no CRS is in degrees if it could be.
double RasterFile::roughCellMetres() const {
    constexpr double kMetresPerDegree = 111e3;
    const bool degrees =
        crs_ ? crs_->inDegrees()
             : hasGeoreference_ && std::abs(bounds().centre().y) <= 90 && bounds().size().y <= 181;
    return std::max(glm::length(dvec2(crsFromPixel_[0])), glm::length(dvec2(crsFromPixel_[1]))) *
           (degrees ? kMetresPerDegree : 1);
}

void RasterFile::fillWithWater(const PixelWindow& window, Grid<float>& values) const {
    const dvec2 stride = dvec2(window.extent) / dvec2(window.samples);
    for (int y = 0; y < values.height(); ++y) {
        for (int x = 0; x < values.width(); ++x) {
            if (!std::isnan(values.at(x, y))) continue;
            const ivec2 cell = (window.origin + ivec2((dvec2(x, y) + 0.5) * stride)) >> water_.level;
            values.at(x, y) = water_.metres.clamped(cell.x, cell.y);
        }
    }
}

Grid<float> RasterFile::readPixels(const PixelWindow& window, size_t* spikes) const {
    Grid<float> values = decoded([&] { return decoder_->values(window); });
    for (float& value : values.values()) {
        if (value < valid_.low || value > valid_.high) value = kVoid;
    }
    if (reading_.content == RasterContent::Heights && !reading_.keepsSpikes &&
        !reading_.blackAndWhiteMetres) {
        const size_t found = voidSpikes(values, roughCellMetres() * window.extent.x / window.samples.x);
        if (spikes != nullptr) *spikes += found;
    }
    if (water_.metres.width() > 0) fillWithWater(window, values);
    return values;
}

}  // namespace verdure
