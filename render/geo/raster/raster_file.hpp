#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "render/core/file_watch.hpp"
#include "render/core/image.hpp"
#include "render/geo/crs.hpp"
#include "render/geo/raster/raster_reading.hpp"

class GDALDataset;

namespace verdure {

class RasterDecoder;
struct PixelWindow;

/// The values that mean something. Others are voids, as if the file had declared them nodata.
struct ValidRange {
    float low;
    float high;
};

/// The levels of the water that lies in a DEM's voids, on a coarser grid. They are NaN where there is none.
struct VoidWater {
    int level = 0;  ///< Its cells are 2^level times as wide as the DEM's.
    Grid<float> metres;
};

/// One band of any raster that GDAL opens, or its colours; safe across threads. Faults are InputErrors.
class RasterFile {
public:
    RasterFile(std::filesystem::path path, ValidRange valid, const RasterReading& reading = {});
    /// Values in memory, over all longitudes and latitudes. `name` is for messages.
    RasterFile(std::filesystem::path name, ValidRange valid, const Grid<float>& wholeEarth);
    ~RasterFile();
    RasterFile(const RasterFile&) = delete;
    RasterFile& operator=(const RasterFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    ValidRange validRange() const { return valid_; }
    const RasterReading& reading() const { return reading_; }
    ivec2 size() const { return size_; }
    const std::optional<Crs>& crs() const { return crs_; }
    /// Pixel (0, 0) is the outer corner of the first cell. With no georeference, cells are one unit wide.
    const dmat3& crsFromPixel() const { return crsFromPixel_; }
    Box2 bounds() const;
    /// False for a plain picture, and where the reading's size sets the file's own aside.
    bool hasGeoreference() const { return hasGeoreference_; }
    int bands() const;
    bool declaresUnit() const;
    /// Whether a photo's fourth band is tagged as alpha but holds a picture, and so is not used.
    bool alphaIsInfrared() const;
    /// The step to which its heights were rounded; 0 if they were not, or are no heights.
    float roundingStep() const { return roundingStep_; }
    /// Changes when any of its files does.
    std::string stamp() const;
    /// Once its files have changed, reading throws ChangedFileError.
    const std::shared_ptr<const FileWatch>& watch() const { return watch_; }

    /// How many of its columns span all longitudes; 0 if all together do not. Its CRS must be in degrees.
    int columnsRoundGlobe() const;
    /// If there are that many, they repeat from now on.
    void wrapRoundGlobe() { columnsRound_ = columnsRoundGlobe(); }
    bool wraps() const { return columnsRound_ > 0; }

    /// From now on, the voids under that water read as its surface.
    void flood(VoidWater water) { water_ = std::move(water); }

    /// Cells 2^level times as wide as the file's, from cell `origin` on. NaN in voids and beyond the edges.
    /// The spikes that it took for voids are added to `spikes`.
    Grid<float> read(int level, ivec2 origin, ivec2 size, size_t* spikes = nullptr) const;
    /// Likewise, but one of the file's own values for each cell, as classes need. The edges extend outwards.
    Grid<float> pick(int level, ivec2 origin, ivec2 size) const;
    /// Like `read`, for a photo. Alpha is the share of a cell that is not void.
    Image colours(int level, ivec2 origin, ivec2 size) const;
    /// Some of the file's own values from all over it, those outside the valid range included.
    Grid<float> sample() const;
    /// The same cells, before any scale or unit is applied.
    Grid<float> storedSample() const;

private:
    void place();
    template <typename Decode>
    auto decoded(Decode decode) const;
    Grid<float> pickOnce(int level, ivec2 origin, ivec2 size) const;
    Grid<float> readPixels(const PixelWindow& window, size_t* spikes = nullptr) const;
    double roughCellMetres() const;
    void fillWithWater(const PixelWindow& window, Grid<float>& values) const;

    std::filesystem::path path_;
    ValidRange valid_;
    RasterReading reading_;
    std::vector<std::string> files_;  ///< All that GDAL reads for it.
    std::shared_ptr<const FileWatch> watch_ = std::make_shared<const FileWatch>(files_);
    mutable std::mutex mutex_;
    std::unique_ptr<GDALDataset> dataset_;
    std::unique_ptr<const RasterDecoder> decoder_;
    ivec2 size_{0};
    std::optional<Crs> crs_;
    dmat3 crsFromPixel_{1};
    bool hasGeoreference_ = false;
    float roundingStep_ = 0;
    int columnsRound_ = 0;
    VoidWater water_;
};

}  // namespace verdure
