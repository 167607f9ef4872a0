#include "render/geo/area.hpp"

#include <algorithm>
#include <mutex>

#include "render/geo/geos.hpp"

namespace verdure {
namespace {

/// GEOS counts a border for both its sides, and trees planted on a grid do stand on borders. A point is
/// therefore tested this far to the east and north, which no survey could tell.
constexpr dvec2 kOffBorder{1e-6, 3e-8};

/// One polygon. It is indexed when a point first comes near, since a picture meets few of a map's stands.
class Part {
public:
    void setRings(const Polygon& polygon) {
        // The index counts crossings over all the rings. So each can go in as an outline of its own, and
        // users' rings need not be valid, nor say which of them are holes.
        std::vector<geos::Geometry> rings;
        for (const Ring& ring : polygon) {
            if (ring.size() < 3) continue;
            rings.push_back(geos::polygon(ring));
            for (const dvec2 corner : ring) bounds_.add(corner);
        }
        std::vector<GEOSGeometry*> given(rings.size());
        std::ranges::transform(rings, given.begin(), [](geos::Geometry& ring) { return ring.release(); });
        geometry_ = geos::owned(GEOSGeom_createCollection_r(geos::context(), GEOS_MULTIPOLYGON, given.data(),
                                                            static_cast<unsigned>(given.size())));
    }

    bool contains(dvec2 point) const {
        if (bounds_.empty() || !bounds_.contains(point)) return false;
        std::call_once(indexed_, [this] {
            prepared_ = geos::owned(GEOSPrepare_r(geos::context(), geometry_.get()));
            // GEOS builds its index during the second test, and not safely for threads.
            for (int test = 0; test < 2; ++test) intersects(bounds_.centre());
        });
        return intersects(point + kOffBorder);
    }

private:
    bool intersects(dvec2 point) const {
        return GEOSPreparedIntersects_r(geos::context(), prepared_.get(), geos::point(point).get()) == 1;
    }

    Box2 bounds_;
    geos::Geometry geometry_;
    mutable std::once_flag indexed_;
    mutable geos::Owned<const GEOSPreparedGeometry> prepared_;
};

}  // namespace

/// They are tested one by one, since they may overlap.
struct Area::Parts {
    std::vector<Part> all;
};

Area::Area(dvec2 centre, double radiusMetres, const glm::dmat2& metresPerUnit)
    : radiusMetres_(radiusMetres), metresPerUnit_(metresPerUnit) {
    const glm::dmat2 rows = glm::transpose(glm::inverse(metresPerUnit));
    const dvec2 reach = radiusMetres * dvec2(glm::length(rows[0]), glm::length(rows[1]));
    bounds_ = {centre - reach, centre + reach};
}

Area::Area(std::span<const Polygon> polygons) {
    std::vector<Part> parts(polygons.size());
    double northAndSouth = 0;
    for (size_t part = 0; part < polygons.size(); ++part) {
        parts[part].setRings(polygons[part]);
        for (const Ring& ring : polygons[part]) {
            for (size_t index = 0; index < ring.size(); ++index) {
                northAndSouth += std::abs(ring[(index + 1) % ring.size()].y - ring[index].y);
                bounds_.add(ring[index]);
            }
        }
    }
    meanCrossings_ = northAndSouth / std::max(bounds_.size().y, 1e-9);
    parts_ = std::make_shared<const Parts>(Parts{std::move(parts)});
}

bool Area::contains(dvec2 point) const {
    if (!bounds_.contains(point)) return false;
    if (!parts_) return glm::length(metresPerUnit_ * (point - bounds_.centre())) <= radiusMetres_;
    return std::ranges::any_of(parts_->all, [&](const Part& part) { return part.contains(point); });
}

}  // namespace verdure
