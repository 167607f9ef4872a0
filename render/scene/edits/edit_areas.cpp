#include "render/scene/edits/edit_areas.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxRingPoints = 20'000;
constexpr size_t kMaxParts = 5'000;
constexpr Limits kAnyCoordinate{-1e9, 1e9};

dvec2 readPoint(const JsonReader& point) {
    const std::vector<JsonReader> numbers = point.items(2, 3);  // A picked position has a height too.
    return {numbers[0].number(kAnyCoordinate), numbers[1].number(kAnyCoordinate)};
}

Ring readPoints(const JsonReader& points, size_t fewest, const Coordinates& coordinates) {
    Ring ring;
    for (const JsonReader& point : points.items(fewest, kMaxRingPoints)) ring.push_back(readPoint(point));
    coordinates.groundFromCrs().apply(ring);
    if (!std::ranges::all_of(ring, isFinite)) points.fail("a point is no place on Earth in the edit's CRS");
    return ring;
}

Polygon readPolygon(const JsonReader& rings, const Coordinates& coordinates) {
    Polygon polygon;
    for (const JsonReader& points : rings.items(1, kMaxParts))
        polygon.push_back(readPoints(points, 3, coordinates));
    return polygon;
}

std::vector<Polygon> readGeometry(const JsonReader& geometry, const Coordinates& coordinates) {
    const JsonReader parts = geometry.at("coordinates");
    if (geometry.at("type").choice({"polygon", "multipolygon"}) == 0)
        return {readPolygon(parts, coordinates)};
    std::vector<Polygon> polygons;
    for (const JsonReader& part : parts.items(1, kMaxParts))
        polygons.push_back(readPolygon(part, coordinates));
    return polygons;
}

}  // namespace

std::vector<Area> readPolygons(const JsonReader& geometry, const Scene& scene,
                               const Coordinates& coordinates) {
    std::vector<Area> areas = scene.ground->areasOf(readGeometry(geometry, coordinates));
    if (areas.empty()) geometry.fail("it reaches too far round the globe; split it");
    const dvec2 nearest = coordinates.crsFromGround()(areas[0].bounds().nearest(scene.boundsGround.centre()));
    blaming(geometry, [&] { return coordinates.locate(nearest, "geometry"); });
    return areas;
}

std::vector<std::vector<dvec2>> readLines(const JsonReader& geometry, const Scene& scene,
                                          const Coordinates& coordinates) {
    const JsonReader given = geometry.at("coordinates");
    const bool single = geometry.at("type").choice({"linestring", "multilinestring"}) == 0;
    std::vector<std::vector<dvec2>> lines;
    for (const JsonReader& points : single ? std::vector{given} : given.items(1, kMaxParts)) {
        const Ring line = readPoints(points, 2, coordinates);
        std::ranges::move(partsWithin(line, boundsOfWays(scene.boundsGround)), std::back_inserter(lines));
    }
    if (lines.empty()) geometry.fail("no length of it lies on the scene, which is " + boundsText(scene));
    return lines;
}

std::vector<Area> readAreas(const JsonReader& json, EditOp op, const Scene& scene,
                            const Coordinates& coordinates) {
    if (const auto geometry = json.find("geometry")) {
        if (json.find("at") || json.find("radius"))
            json.fail("give 'at' and 'radius', or 'geometry', but not both");
        return readPolygons(*geometry, scene, coordinates);
    }
    const dvec2 at = readPoint(json.at("at"));
    const dvec2 ground = blaming(json, [&] { return coordinates.locate(at, "at"); });
    if (op != EditOp::Plant) return scene.ground->circlesAt(ground, json.at("radius").number({0.01, 1e5}));
    if (!scene.boundsGround.contains(ground))
        json.at("at").fail("it is outside the scene, which is " + boundsText(scene));
    return {Area(ground, 0)};
}

}  // namespace verdure
