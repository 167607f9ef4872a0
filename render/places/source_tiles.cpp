#include "render/places/source_tiles.hpp"

#include <fmt/core.h>

#include <numbers>

namespace verdure {
namespace {

std::string filledIn(std::string url, std::string_view hole, const std::string& text) {
    for (size_t at = 0; (at = url.find(hole, at)) != std::string::npos; at += text.size())
        url.replace(at, hole.size(), text);
    return url;
}

std::string degreeTileUrl(const TileSource& source, ivec2 tile) {
    const ivec2 corner = tile * source.tileDegrees;
    const std::string longitude = fmt::format("{}{:03}", corner.x < 0 ? 'W' : 'E', std::abs(corner.x));
    const std::string latitude = fmt::format("{}{:02}", corner.y < 0 ? 'S' : 'N', std::abs(corner.y));
    return filledIn(filledIn(source.url, "{lon}", longitude), "{lat}", latitude);
}

/// See "Bing Maps Tile System", in Microsoft's documentation.
std::string quadkeyTileUrl(const TileSource& source, int zoom, ivec2 tile) {
    std::string key;
    for (int bit = zoom - 1; bit >= 0; --bit)
        key += static_cast<char>('0' + (tile.x >> bit & 1) + 2 * (tile.y >> bit & 1));
    return filledIn(source.url, "{quadkey}", key);
}

/// Rows count from the north.
dvec2 mercatorTileAt(dvec2 lonLat, int zoom) {
    const double north = std::asinh(std::tan(glm::radians(lonLat.y))) / std::numbers::pi;
    return dvec2(lonLat.x / 180 + 1, 1 - north) * std::exp2(zoom - 1);
}

/// The box is measured in tiles.
Box2 spanOf(const TileSource& source, const Box2& lonLat) {
    const auto degrees = static_cast<double>(source.tileDegrees);
    if (!source.quadkeyZoom) return {lonLat.min / degrees, lonLat.max / degrees};
    const int zoom = *source.quadkeyZoom;
    return Box2{mercatorTileAt({lonLat.min.x, lonLat.max.y}, zoom),
                mercatorTileAt({lonLat.max.x, lonLat.min.y}, zoom)}
        .clippedTo({dvec2(0), dvec2(std::exp2(zoom))});
}

}  // namespace

std::vector<std::string> tilesTouching(const TileSource& source, const Box2& lonLat) {
    const Box2 onEarth = lonLat.clippedTo({{-180, -90}, {180, 90}});
    if (onEarth.size().x <= 0) return {};
    const Box2 span = spanOf(source, onEarth);
    const ivec2 first(glm::floor(span.min));
    const ivec2 end(glm::ceil(span.max));
    std::vector<std::string> urls;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x)
            urls.push_back(source.quadkeyZoom ? quadkeyTileUrl(source, *source.quadkeyZoom, {x, y})
                                              : degreeTileUrl(source, {x, y}));
    }
    return urls;
}

}  // namespace verdure
