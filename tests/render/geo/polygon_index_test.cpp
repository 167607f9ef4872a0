#include "render/geo/polygon_index.hpp"

#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/geo/convex_hull.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

Ring squareAt(dvec2 corner, double side) {
    return {corner, corner + dvec2(side, 0), corner + side, corner + dvec2(0, side)};
}

bool holdsByParity(const Polygon& polygon, dvec2 point) {
    bool inside = false;
    for (const Ring& ring : polygon) {
        for (size_t index = 0; index < ring.size(); ++index) {
            const dvec2 from = ring[index];
            const dvec2 to = ring[(index + 1) % ring.size()];
            if ((from.y > point.y) != (to.y > point.y) &&
                point.x < glm::mix(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
                inside = !inside;
        }
    }
    return inside;
}

/// Long strips at three angles, among tangles of rings that cross themselves and each other.
std::vector<Polygon> awkwardPolygons() {
    Random random(1);
    const auto within = [&](double side) {
        const double x = random.unit();
        return side * dvec2(x, random.unit());
    };
    std::vector<Polygon> polygons;
    for (int index = 0; index < 400; ++index) {
        const dvec2 start = within(500);
        const dvec2 along = 500.0 * dvec2(std::cos(index % 4), std::sin(index % 4));
        if (index % 4 > 0) {
            polygons.push_back({{start, start + along, start + along + dvec2(1, 0), start + dvec2(1, 0)}});
            continue;
        }
        for (Ring& ring : polygons.emplace_back(3, Ring(5))) {
            for (dvec2& corner : ring) corner = start + within(80);
        }
    }
    return polygons;
}

}  // namespace

TEST_CASE("The index finds the last polygon that holds a point, on any thread") {
    const std::vector<Polygon> polygons = awkwardPolygons();
    const PolygonIndex index(polygons);
    std::vector<std::optional<size_t>> found(4000);
    std::vector<std::optional<size_t>> expected(found.size());
    parallelFor(found.size(), [&](size_t sample) {
        const dvec2 point = 600.0 * dvec2(unitFloat(hashOf(1, sample)), unitFloat(hashOf(2, sample)));
        found[sample] = index.find(point);
        for (size_t polygon = 0; polygon < polygons.size(); ++polygon) {
            if (holdsByParity(polygons[polygon], point)) expected[sample] = polygon;
        }
    });
    CHECK(std::ranges::count(expected, std::optional<size_t>()) < 3000);
    CHECK(std::ranges::equal(found, expected));
}

TEST_CASE("A point on a border is in one polygon only") {
    const PolygonIndex index({{squareAt({10, 10}, 10)}, {squareAt({0, 10}, 10)}, {squareAt({10, 0}, 10)}});
    for (const dvec2 point : {dvec2(10, 15), dvec2(15, 10), dvec2(10, 10)})
        CHECK(index.find(point).value_or(9) == 0);
    CHECK_FALSE(index.find({20, 15}).has_value());
}

TEST_CASE("The parts of an area may overlap, and rings with no inside hold nothing") {
    const std::vector<Polygon> parts{{squareAt({0, 0}, 4)}, {squareAt({2, 2}, 4)}, {{{7, 7}, {9, 9}}}, {}};
    const Area area(parts);
    CHECK(area.contains({3, 3}));
    CHECK_FALSE(area.contains({8, 8}));
}

TEST_CASE("A convex hull has only the corners, even of a row or of one spot") {
    CHECK(convexHull(Ring{{0, 0}, {4, 0}, {1, 1}, {0, 4}}).size() == 3);
    CHECK(convexHull(Ring{{0, 0}, {1, 1}, {2, 2}}).size() == 2);
    CHECK(convexHull(Ring{{1, 1}, {1, 1}, {1, 1}}).size() == 1);
}

}  // namespace verdure
