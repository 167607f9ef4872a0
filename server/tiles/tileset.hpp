#pragma once

#include "render/request/values.hpp"
#include "server/tiles/tile_area.hpp"
#include "server/tiles/tile_store.hpp"

namespace verdure::tiles {

/// What one run of `verdure tiles` draws.
struct Tileset {
    const Scene& scene;
    Request request;
    TileArea area;
    Interval zooms;
    std::string extension;
    int scale = 1;
};

/// The metadata that a store is to have once it also holds these tiles. It may hold other zooms and areas.
/// Throws InputError, starting with `storeName`, if its tiles would not match these.
Metadata metadataAfterAdding(const Tileset& tileset, const TileStore& store, const std::string& storeName);

/// "png", "jpg" or "webp". Throws InputError for any other format.
std::string tileExtension(const Argument& format);

/// The scene's credits as the HTML that TileJSON and MBTiles expect there.
std::string attributionHtml(const Scene& scene);

/// For text in HTML or XML, and in their quoted attributes.
std::string markupEscaped(std::string_view text);

}  // namespace verdure::tiles
