#include "render/geo/polygon_index.hpp"

namespace verdure {
namespace {

double cross(dvec2 a, dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

}  // namespace

PolygonIndex::PolygonIndex(std::vector<Polygon> polygons) : polygons_(std::move(polygons)) {
    constexpr int kMostBuckets = 512;
    for (const Polygon& polygon : polygons_) {
        const Box2& box = areas_.emplace_back(std::span(&polygon, 1)).bounds();
        bounds_ = {glm::min(bounds_.min, box.min), glm::max(bounds_.max, box.max)};
    }
    const int side = std::min(1 + static_cast<int>(2 * std::sqrt(polygons_.size())), kMostBuckets);
    buckets_ = Grid<std::vector<uint32_t>>(ivec2(side));
    for (size_t index = areas_.size(); index-- > 0;) {
        const Box2& box = areas_[index].bounds();
        if (box.empty()) continue;
        const ivec2 first = bucketOf(box.min);
        const ivec2 last = bucketOf(box.max);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) buckets_.at(x, y).push_back(static_cast<uint32_t>(index));
        }
    }
}

ivec2 PolygonIndex::bucketOf(dvec2 point) const {
    return (point - bounds_.min) / (bounds_.size() + 1.0) * dvec2(buckets_.size());
}

std::optional<size_t> PolygonIndex::find(dvec2 point) const {
    if (bounds_.empty() || !bounds_.contains(point)) return std::nullopt;
    const ivec2 bucket = bucketOf(point);
    for (const uint32_t index : buckets_.at(bucket.x, bucket.y)) {
        if (areas_[index].contains(point)) return index;
    }
    return std::nullopt;
}

// Andrew's monotone chain.
std::vector<dvec2> convexHull(std::vector<dvec2> points) {
    if (points.size() < 3) return points;
    std::ranges::sort(points, {}, [](dvec2 point) { return std::pair(point.x, point.y); });
    std::vector<dvec2> hull;
    for (int side = 0; side < 2; ++side) {
        const size_t start = hull.size();
        for (const dvec2 point : points) {
            while (hull.size() >= start + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

}  // namespace verdure
