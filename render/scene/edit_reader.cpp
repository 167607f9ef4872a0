#include "render/scene/edit_reader.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/geo/cube.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/edit.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxRingPoints = 20'000;
constexpr size_t kMaxParts = 5'000;
constexpr double kMaxPerHectare = 2500;
constexpr double kMaxPaintedPlants = 1e6;
constexpr Limits kAnyCoordinate{-1e9, 1e9};

std::vector<std::string> keysFor(EditOp op, EditedPlants plants) {
    std::vector<std::string> keys{"op", "id", "crs", "at", "plants"};
    const auto add = [&](bool applies, std::initializer_list<const char*> more) {
        if (applies) keys.insert(keys.end(), more.begin(), more.end());
    };
    const bool grass = plants == EditedPlants::Grass;
    add(op != EditOp::Plant, {"radius", "geometry"});
    add(op == EditOp::Thin, {"keep"});
    add(op == EditOp::Plant, {"species", "height", "crown_diameter", "dbh"});
    add(op == EditOp::Paint && !grass, {"species", "height", "per_hectare"});
    add(op == EditOp::Paint && grass, {"flowers"});
    return keys;
}

/// Gives an error that knows only its own cause the place in the JSON that led to it.
template <typename Work>
auto blaming(const JsonReader& value, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        value.fail(error.what());
    }
}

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

/// One for a region, and for a planet one for each face that it touches.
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

class EditReader {
public:
    EditReader(Scene& scene, std::string crs) : scene_(scene), crs_(std::move(crs)) {}

    std::vector<Edit> read(const NumberedEdit& numbered) {
        const JsonReader& json = numbered.json;
        const auto op = static_cast<EditOp>(json.at("op").choice({"plant", "paint", "thin", "clear"}));
        const auto named = json.find("plants");
        const auto plants =
            static_cast<EditedPlants>(named ? named->choice({"trees", "shrubs", "grass"}) : 0);
        json.allowOnly(keysFor(op, plants));
        if (op == EditOp::Plant && plants == EditedPlants::Grass)
            json.fail("grass has no single plants; use the op 'paint'");

        std::vector<Area> areas = readAreas(json, op, scene_, coordinatesOf(json));
        Edit edit{numbered.number, op, plants, Area(dvec2(0), 0)};
        edit.digest = hashBytes(json.json().dump() + crs_, numbered.number);
        if (op == EditOp::Thin) edit.keep = static_cast<float>(json.at("keep").number({0, 1}));
        if (const auto flowers = json.find("flowers")) edit.flowers = flowers->boolean();
        if (edit.addsPlants()) readPlants(json, edit);
        std::vector<Edit> edits(areas.size(), edit);
        for (size_t index = 0; index < areas.size(); ++index) edits[index].area = std::move(areas[index]);
        return edits;
    }

    /// One of the scene's, or else a built-in one, which joins them. No request may name a file.
    size_t speciesNamed(const std::string& name) {
        std::vector<std::string> known;
        for (const Species& species : scene_.species) known.push_back(lowerCase(species.name));
        const auto found = std::ranges::find(known, lowerCase(name));
        if (found != known.end()) return found - known.begin();
        for (const std::string& builtIn : builtInSpeciesNames()) {
            if (!isAmong(builtIn, known)) known.push_back(builtIn);
        }
        if (!isAmong(lowerCase(name), known))
            throw InputError(fmt::format("unknown species '{}'; {}", excerpt(name), suggestion(name, known)));
        scene_.species.push_back(loadSpecies(name));
        return scene_.species.size() - 1;
    }

private:
    const Coordinates& coordinatesOf(const JsonReader& json) {
        const std::string code = json.textOr("crs", crs_);
        return *blaming(json, [&] {
            return &byCode_.try_emplace(code, scene_, code.empty() ? code : Argument{"crs", code}.crsCode())
                        .first->second;
        });
    }

    void readPlants(const JsonReader& json, Edit& edit) {
        const bool usualShrub = edit.plants == EditedPlants::Shrubs && !json.find("species");
        const std::string name = usualShrub ? "hazel" : json.at("species").text();
        edit.species = blaming(json, [&] { return speciesNamed(name); });
        if (edit.plants == EditedPlants::Shrubs && scene_.species[edit.species].kind != PlantKind::Shrub)
            json.at("plants").fail(fmt::format("'{}' is no shrub; leave this key out", excerpt(name)));
        const auto size = [&](const char* key, Limits limits) {
            const auto value = json.find(key);
            return value ? std::optional(static_cast<float>(value->number(limits))) : std::nullopt;
        };
        edit.heightMetres = size("height", {0.05, 130});
        edit.crownDiameterMetres = size("crown_diameter", {0.05, 80});
        edit.dbhCentimetres = size("dbh", {0.1, 1500});
        if (edit.op == EditOp::Paint)
            edit.perHectare = static_cast<float>(json.at("per_hectare").number({0.01, kMaxPerHectare}));
    }

    Scene& scene_;
    std::string crs_;
    std::map<std::string, Coordinates> byCode_;
};

/// What all of a scene's edits may cost.
class Budget {
public:
    /// Why it is overdrawn, if it is.
    std::optional<std::string_view> spend(const Edit& edit) {
        constexpr double kOrdinaryCrossings = 12;
        constexpr double kMaxCrossings = 2000;
        const dvec2 metres = edit.area.bounds().size();
        plants_ += edit.perHectare * metres.x * metres.y / 1e4;
        crossings_ += std::max(edit.area.meanCrossings() - kOrdinaryCrossings, 0.0);
        if (plants_ > kMaxPaintedPlants)
            return "the boxes round the painted areas would hold over 1,000,000 plants; use a cover raster";
        if (crossings_ > kMaxCrossings)
            return "the polygons double back on themselves too often; simplify them";
        return std::nullopt;
    }

private:
    double plants_ = 0;
    double crossings_ = 0;
};

/// It keeps alive the scene that it was copied from, to which some of its layers refer.
struct EditedScene {
    std::shared_ptr<const Scene> original;
    Scene scene;
};

}  // namespace

NumberedEdits numberedEdits(const Scene& scene, const JsonReader& edits, size_t most) {
    NumberedEdits numbered{.nextNumber = scene.edits ? scene.edits->nextNumber() : 1};
    for (const JsonReader& edit : edits.json().is_array() ? edits.items(0, most) : std::vector{edits})
        numbered.all.push_back({numbered.nextNumber++, edit});
    if (numbered.nextNumber > kMaxEditNumber) edits.fail("the scene has used up its edits' ids");
    return numbered;
}

std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const NumberedEdits& edits) {
    if (edits.nextNumber == 1) return scene;
    const auto edited = std::make_shared<EditedScene>(EditedScene{scene, *scene});
    std::vector<Edit> all = scene->edits ? scene->edits->all() : std::vector<Edit>();
    Budget budget;
    for (const Edit& edit : all) budget.spend(edit);
    EditReader reader(edited->scene, edits.crs);
    for (const NumberedEdit& edit : edits.all) {
        for (Edit& part : reader.read(edit)) {
            if (const auto overdrawn = budget.spend(all.emplace_back(std::move(part))))
                edit.json.fail(*overdrawn);
        }
    }
    const auto stump =
        std::ranges::any_of(all, &Edit::fells) ? std::optional(reader.speciesNamed("stump")) : std::nullopt;
    edited->scene.edits = std::make_shared<const EditList>(std::move(all), stump, edits.nextNumber);
    return {edited, &edited->scene};
}

std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const std::optional<Argument>& edits, size_t most,
                                       const std::string& crs) {
    if (!edits) return scene;
    try {
        NumberedEdits numbered = numberedEdits(*scene, JsonReader::parse(edits->text, edits->name), most);
        numbered.crs = crs;
        return withEdits(scene, numbered);
    } catch (const InputError& error) {
        throw InputError(error.what(), edits->name);
    }
}

}  // namespace verdure
