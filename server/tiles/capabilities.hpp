// The documents that tell map clients where a scene's tiles are.
#pragma once

#include "render/request/values.hpp"
#include "render/scene/scene.hpp"

namespace verdure::tiles {

struct TileService {
    const Scene& scene;
    std::string baseUrl;  ///< The server's, with no last slash.
    Arguments query;      ///< What every tile's URL is to carry.
};

/// TileJSON 3.0.0.
std::string tileJson(const TileService& service, const std::string& extension, int scale);

/// The same for the tiles of heights. MapLibre reads its `encoding` and `tileSize`.
std::string terrainTileJson(const TileService& service);

/// WMTS 1.0.0 in its RESTful form, with one layer in each format.
std::string wmtsCapabilities(const TileService& service);

}  // namespace verdure::tiles
