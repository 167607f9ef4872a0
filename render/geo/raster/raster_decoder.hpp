#pragma once

#include <string>

#include "render/geo/raster/band_reader.hpp"
#include "render/geo/raster/raster_reading.hpp"

class GDALDataset;

namespace verdure {

/// From what a dataset's bands store to what they mean. One thread at a time; faults are InputErrors.
class RasterDecoder {
public:
    /// Refuses a reading that does not suit the dataset. Messages call it `name`.
    RasterDecoder(GDALDataset& dataset, const RasterReading& reading, std::string name, size_t fileCount);

    /// NaN in voids. A photo's value is its green.
    Grid<float> values(const PixelWindow& window) const;
    /// The values before any scale, unit or undeclared nodata is applied.
    Grid<float> unscaled(const PixelWindow& window) const;
    /// Red, green and blue from 0 to 1, and 1 in alpha; or all 0 in a void.
    Grid<vec4> colours(const PixelWindow& window) const;

    /// The whole raster, coarsely.
    PixelWindow overview() const;
    /// Whether the file itself gives its values a unit of length.
    bool declaresUnit() const { return declaredMetresPerUnit_.has_value(); }
    bool alphaIsInfrared() const { return alphaIsInfrared_; }
    /// The step to which the values were rounded; 0 if they were not.
    float roundingStep() const;

private:
    void checkBands() const;
    bool isGrey() const;
    double storedWhite() const;
    Grid<float> maskedBand(const PixelWindow& window) const;
    Grid<vec4> storedColours(const PixelWindow& window) const;
    bool alphaHoldsPicture() const;

    GDALDataset& dataset_;
    RasterReading reading_;
    std::string name_;
    mutable BandReader reader_;
    GDALRasterBand* band_ = nullptr;
    std::optional<double> declaredMetresPerUnit_;
    bool alphaIsInfrared_ = false;
    double scale_ = 1;
    double offset_ = 0;
};

}  // namespace verdure
