#pragma once

#include "render/drafting/data_flags.hpp"
#include "render/geo/raster/raster_file.hpp"
#include "render/request/values.hpp"

namespace verdure {

/// Cuts the rasters that data flags name down to a box. The box is in the flags' CRS, or else in that of the
/// first raster.
class BoxCut {
public:
    /// Opens the rasters. Throws InputError for a bad box, and if there is no raster or one has no place.
    BoxCut(DataFlags flags, const Argument& box);

    /// It differs if the box or any of the rasters does.
    std::string stamp() const;
    /// Returns the flags with the copies in the place of the rasters.
    DataFlags writeInto(const std::filesystem::path& folder) const;

private:
    Box2 boxIn(const RasterFile& raster) const;

    DataFlags flags_;
    Box2 box_;
    std::optional<Crs> crs_;
    std::vector<std::unique_ptr<RasterFile>> rasters_;  ///< One for each flag; null where it is not given.
};

}  // namespace verdure
