#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "render/core/grid.hpp"
#include "render/geo/crs.hpp"

class GDALDataset;

namespace verdure {

/// The values that mean something. Others are voids, as if the file had declared them nodata.
struct ValidRange {
    float low;
    float high;
};

/// The first band of any raster that GDAL opens; safe across threads. Faults are InputErrors.
class RasterFile {
public:
    RasterFile(std::filesystem::path path, ValidRange valid);
    ~RasterFile();
    RasterFile(const RasterFile&) = delete;
    RasterFile& operator=(const RasterFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    ValidRange validRange() const { return valid_; }
    ivec2 size() const { return size_; }
    const std::optional<Crs>& crs() const { return crs_; }
    /// Pixel (0, 0) is the outer corner of the first cell. With no georeference, cells are one unit wide.
    const dmat3& crsFromPixel() const { return crsFromPixel_; }
    Box2 bounds() const;

    /// Cells 2^level times as wide as the file's, from cell `origin` on. NaN in voids and beyond the edges.
    Grid<float> read(int level, ivec2 origin, ivec2 size) const;
    /// Likewise, but one of the file's own values for each cell, as classes need. The edges extend outwards.
    Grid<float> pick(int level, ivec2 origin, ivec2 size) const;

private:
    Grid<float> readPixels(ivec2 origin, ivec2 extent, ivec2 samples) const;

    std::filesystem::path path_;
    ValidRange valid_;
    mutable std::mutex mutex_;
    std::unique_ptr<GDALDataset> dataset_;
    ivec2 size_{0};
    std::optional<Crs> crs_;
    dmat3 crsFromPixel_{1};
};

}  // namespace verdure
