#pragma once

#include <map>
#include <string>
#include <tuple>

#include "render/core/grid.hpp"
#include "render/core/memory_budget.hpp"

class GDALRasterBand;

namespace verdure {

/// `samples` evenly picked from `extent` pixels.
struct PixelWindow {
    ivec2 origin;
    ivec2 extent;
    ivec2 samples;
};

/// Reads the bands of one dataset, as `float` or `uint8_t`, for one thread at a time. Every coarse read of a
/// mosaic would open all its tiles again, so a mosaic of many files is read once into a coarse copy instead.
/// So is a band whose overviews must not be used.
class BandReader {
public:
    /// `name` is for the InputError of a read that fails.
    BandReader(std::string name, size_t fileCount) : name_(std::move(name)), fileCount_(fileCount) {}

    template <typename T>
    Grid<T> read(GDALRasterBand& band, const PixelWindow& window);
    /// It is 0 where the band has no data. `values` are the band's in that window.
    Grid<uint8_t> mask(GDALRasterBand& band, const PixelWindow& window, const Grid<float>& values);

    /// If the band's overviews hold values that lie between its own, no later read uses them.
    void shunInterpolatedOverviews(GDALRasterBand& band);

private:
    template <typename T>
    using Copies = std::map<const GDALRasterBand*, Grid<T>>;

    bool hasManyFiles() const;
    bool keepsCopies() const { return hasManyFiles() || shunsOverviews_; }
    template <typename T>
    Grid<T> rowByRow(GDALRasterBand& band, const PixelWindow& window) const;
    template <typename T>
    Grid<T> fromFiles(GDALRasterBand& band, const PixelWindow& window) const;
    template <typename T>
    const Grid<T>& copyOf(GDALRasterBand& band);

    std::string name_;
    size_t fileCount_;
    bool shunsOverviews_ = false;
    std::tuple<Copies<float>, Copies<uint8_t>> copies_;
    size_t copiedBytes_ = 0;
    Reservation reserved_{"mosaics"};
};

}  // namespace verdure
