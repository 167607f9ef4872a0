#include "render/scene/edits/edit_areas.hpp"

#include "render/geo/cube.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxRingPoints = 20'000;
constexpr size_t kMaxParts = 5'000;
constexpr Limits kAnyCoordinate{-1e9, 1e9};

dvec2 readPoint(const JsonReader& point) {
    const std::vector<JsonReader> numbers = point.items(2, 3);  // A picked position has a height too.
    return {numbers[0].number(kAnyCoordinate), numbers[1].number(kAnyCoordinate)};
}

Polygon readPolygon(const JsonReader& rings, const Coordinates& coordinates) {
    Polygon polygon;
    for (const JsonReader& points : rings.items(1, kMaxParts)) {
        Ring& ring = polygon.emplace_back();
        for (const JsonReader& point : points.items(3, kMaxRingPoints)) ring.push_back(readPoint(point));
        coordinates.groundFromCrs().apply(ring);
        if (!std::ranges::all_of(ring, isFinite))
            points.fail("a point is no place on Earth in the edit's CRS");
    }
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

/// Those that the face's coordinates can name.
std::vector<Polygon> onFace(std::vector<Polygon> polygons, int face) {
    for (Polygon& polygon : polygons) {
        for (Ring& ring : polygon) {
            for (dvec2& point : ring) point = cube::groundOn(face, cube::directionOf(point));
        }
    }
    std::erase_if(polygons, [](const Polygon& polygon) {
        return !std::ranges::all_of(polygon,
                                    [](const Ring& ring) { return std::ranges::all_of(ring, isFinite); });
    });
    return polygons;
}

std::vector<Area> areasOf(const std::vector<Polygon>& polygons, const Scene& scene) {
    if (!scene.planet) return {Area(polygons)};
    std::vector<Area> areas;
    for (int face = 0; face < cube::kFaces; ++face) {
        if (Area area(onFace(polygons, face)); area.bounds().overlaps(cube::faceBox(face)))
            areas.push_back(std::move(area));
    }
    return areas;
}

std::vector<Area> circlesAt(dvec2 ground, double radiusMetres, const Scene& scene) {
    if (!scene.planet) return {Area(ground, radiusMetres)};
    std::vector<Area> areas;
    for (int face = 0; face < cube::kFaces; ++face) {
        const dvec2 centre = cube::groundOn(face, cube::directionOf(ground));
        if (isFinite(centre) && cube::faceBox(face).distanceTo(centre) < 2 * radiusMetres)
            areas.emplace_back(centre, radiusMetres, cube::metresPerUnit(centre));
    }
    return areas;
}

}  // namespace

std::vector<Area> readAreas(const JsonReader& json, EditOp op, const Scene& scene,
                            const Coordinates& coordinates) {
    if (const auto geometry = json.find("geometry")) {
        if (json.find("at") || json.find("radius"))
            json.fail("give 'at' and 'radius', or 'geometry', but not both");
        std::vector<Area> areas = areasOf(readGeometry(*geometry, coordinates), scene);
        if (areas.empty()) geometry->fail("it reaches too far round the globe; split it");
        const dvec2 nearest =
            coordinates.crsFromGround()(areas[0].bounds().nearest(scene.boundsGround.centre()));
        blaming(json, [&] { return coordinates.locate(nearest, "geometry"); });
        return areas;
    }
    const dvec2 at = readPoint(json.at("at"));
    const dvec2 ground = blaming(json, [&] { return coordinates.locate(at, "at"); });
    if (op != EditOp::Plant) return circlesAt(ground, json.at("radius").number({0.01, 1e5}), scene);
    if (!scene.boundsGround.contains(ground))
        json.at("at").fail("it is outside the scene, which is " + boundsText(scene));
    return {Area(ground, 0)};
}

}  // namespace verdure
