// The open data that places are cut from, as config/places/sources.json describes them.
#pragma once

#include <optional>

#include "render/places/place.hpp"

namespace verdure {

/// GeoTIFFs on a server, whose names say where they lie.
struct TileSource {
    std::string name;
    std::string url;                 ///< With {lat} and {lon}, or {quadkey}. A mirror is already applied.
    int tileDegrees = 1;             ///< Tiles are named by their south-west corners, unless by quadkeys.
    std::optional<int> quadkeyZoom;  ///< Of Web Mercator's tiles.
    double nodata = 0;
    std::string credit;
};

/// A square round the place, at one resolution.
struct DetailLevel {
    double cellMetres;
    double radiusMetres;              ///< It reaches at least as far as the place's full detail.
    std::vector<TileSource> sources;  ///< The first that has any data there is used.
};

struct PlaceSources {
    /// The levels run from the finest to the widest.
    std::vector<DetailLevel> elevation;
    std::vector<DetailLevel> landCover;
    DetailLevel canopy;
    double canopyShare;              ///< Of the trees' height, which the elevation includes.
    std::optional<dvec2> knownLand;  ///< A longitude and latitude at which the elevation has a tile.
    std::string legend;
    int seaClass;
    double timeLimitSeconds;  ///< For all that one place fetches.
    uintmax_t cacheBytes;
    uint64_t hash;  ///< It changes with the mirror, and with all else that shapes the rasters.
};

/// Throws InputError. It makes no connection.
PlaceSources readPlaceSources(const PlaceSettings& settings);

}  // namespace verdure
