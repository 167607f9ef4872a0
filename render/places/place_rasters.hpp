// The rasters of a place, which are fetched once and then come from the disk.
#pragma once

#include "render/places/place_cache.hpp"
#include "render/places/place_sources.hpp"

namespace verdure {

/// The files of one layer in a place's folder.
struct LayerFiles {
    const char* stem;

    /// Level 0 has the full detail.
    std::string level(size_t index) const { return std::string(stem) + '-' + std::to_string(index) + ".tif"; }
    /// All the levels as one raster, out to the horizon.
    std::string whole() const { return std::string(stem) + ".vrt"; }
};

constexpr LayerFiles kElevationFiles{"elevation"};
/// These two are left out where their sources have nothing near the place.
constexpr LayerFiles kLandCoverFiles{"landcover"};
constexpr LayerFiles kCanopyFiles{"canopy"};

struct PlaceRasters {
    CachedFolder folder;
    /// Why there are no canopy heights, if that is their source's fault. The next call asks for them again.
    std::string canopyFailure;
};

/// Makes no connection if the cache has the place. Throws SourceError.
PlaceRasters placeRasters(const Place& place, const PlaceSources& sources);

}  // namespace verdure
