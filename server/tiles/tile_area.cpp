#include "server/tiles/tile_area.hpp"

#include <algorithm>

namespace verdure::tiles {
namespace {

/// atan(sinh(pi)), which makes the map square.
constexpr double kLastLatitudeDegrees = 85.0511287798066;
const Box2 kWorld{{-180, -kLastLatitudeDegrees}, {180, kLastLatitudeDegrees}};

/// The unit square, from the world's north-west corner.
dvec2 mapFromLonLat(dvec2 lonLat) {
    return {0.5 + lonLat.x / 360, 0.5 - std::asinh(std::tan(glm::radians(lonLat.y))) / (2 * kPi)};
}

/// A box that ends on a tile's border does not reach into the next tile, though rounding may say so.
Interval tilesBetween(double from, double to, int zoom) {
    constexpr double kSlackTiles = 1e-6;
    const double across = 1 << zoom;
    const double first = std::clamp(std::floor(from * across + kSlackTiles), 0.0, across - 1);
    const double last = std::clamp(std::ceil(to * across - kSlackTiles) - 1, first, across - 1);
    return {static_cast<int>(first), static_cast<int>(last)};
}

void addOverlap(std::vector<Box2>& boxes, const Box2& one, const Box2& other) {
    const Box2 overlap = one.clippedTo(other);
    if (overlap.size().x > 0 && overlap.size().y > 0) boxes.push_back(overlap);
}

}  // namespace

TileArea::TileArea(const Box2& lonLat) {
    if (lonLat.size().x >= 360) {
        addOverlap(boxes_, {{-180, lonLat.min.y}, {180, lonLat.max.y}}, kWorld);
        return;
    }
    const double wholeTurns = std::floor((lonLat.min.x + 180) / 360);
    for (const double turns : {wholeTurns + 1, wholeTurns}) {
        const dvec2 shift(360 * turns, 0);
        addOverlap(boxes_, {lonLat.min - shift, lonLat.max - shift}, kWorld);
    }
}

TileArea TileArea::clippedTo(const TileArea& other) const {
    TileArea both;
    for (const Box2& mine : boxes_) {
        for (const Box2& theirs : other.boxes_) addOverlap(both.boxes_, mine, theirs);
    }
    return both;
}

Box2 TileArea::bounds() const {
    return empty() ? kWorld : Box2{boxes_.front().min, boxes_.back().max};
}

dvec2 TileArea::centre() const {
    const auto widest = std::ranges::max_element(boxes_, {}, [](const Box2& box) { return box.size().x; });
    return empty() ? dvec2(0) : widest->centre();
}

int TileArea::fittingZoom() const {
    double side = mapFromLonLat(bounds().min).y - mapFromLonLat(bounds().max).y;
    double width = 0;
    for (const Box2& box : boxes_) width += box.size().x / 360;
    side = std::max(side, width);
    return static_cast<int>(std::clamp<double>(std::floor(std::log2(2 / side)), 0, kMaxTileZoom));
}

Interval TileArea::rows(int zoom) const {
    return tilesBetween(mapFromLonLat(bounds().max).y, mapFromLonLat(bounds().min).y, zoom);
}

std::vector<Interval> TileArea::columns(int zoom) const {
    std::vector<Interval> all;
    for (const Box2& box : boxes_) {
        const Interval next = tilesBetween(mapFromLonLat(box.min).x, mapFromLonLat(box.max).x, zoom);
        if (all.empty() || all.back().last < next.first) all.push_back(next);
        all.back().last = next.last;
    }
    return all;
}

size_t TileArea::tileCount(int zoom) const {
    size_t across = 0;
    for (const Interval& interval : columns(zoom)) across += interval.size();
    return across * rows(zoom).size();
}

std::vector<TileGroup> TileArea::groups(int zoom, int scale) const {
    const Interval down = rows(zoom);
    const std::vector<Interval> across = columns(zoom);
    const int step = Metatile::holding({zoom, ivec2(0), scale}).tilesAcross;
    std::vector<TileGroup> all;
    for (int top = down.first / step * step; top <= down.last; top += step) {
        const int bottom = std::min(top + step - 1, down.last);
        for (const Interval& interval : across) {
            for (int x = interval.first; x <= interval.last; ++x) {
                const Metatile metatile = Metatile::holding({zoom, {x, top}, scale});
                if (all.empty() || all.back().metatile.first.index != metatile.first.index)
                    all.push_back({metatile, {}});
                for (int y = std::max(top, down.first); y <= bottom; ++y)
                    all.back().tiles.push_back({zoom, {x, y}, scale});
            }
        }
    }
    return all;
}

}  // namespace verdure::tiles
