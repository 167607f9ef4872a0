#include "render/scene/edits/edit_reader.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/scene/derived_scene.hpp"
#include "render/scene/edits/edit_areas.hpp"
#include "render/scene/edits/edit_seeds.hpp"
#include "render/scene/edits/edit_species.hpp"
#include "render/scene/remains.hpp"

namespace verdure {
namespace {

constexpr double kMaxPerHectare = 2500;
constexpr double kMaxPaintedPlants = 1e6;

std::string uidOf(const JsonReader& edit) {
    constexpr size_t kMaxBytes = 128;
    std::string uid = edit.textOr("uid", "");
    if (uid.size() > kMaxBytes) edit.at("uid").fail(fmt::format("it is over {} bytes long", kMaxBytes));
    return uid;
}

std::optional<float> numberAt(const JsonReader& edit, const char* key, Limits limits) {
    const std::optional<JsonReader> value = edit.find(key);
    return value ? std::optional(static_cast<float>(value->number(limits))) : std::nullopt;
}

void readFelling(const JsonReader& json, Edit& edit) {
    constexpr Limits kDbhCentimetres{0, 1500};
    if (edit.op == EditOp::Thin) edit.keep = static_cast<float>(json.at("keep").number({0, 1}));
    if (const auto regrow = json.find("regrow")) edit.regrows = regrow->boolean();
    vec2& range = edit.dbhRangeCentimetres;
    range = {numberAt(json, "min_dbh", kDbhCentimetres).value_or(range.x),
             numberAt(json, "max_dbh", kDbhCentimetres).value_or(range.y)};
    if (range.x > range.y) json.at("min_dbh").fail("it is above max_dbh");
}

class EditReader {
public:
    EditReader(Scene& scene, const NumberedEdits& edits)
        : scene_(scene), species_(scene), crs_(edits.crs), areSaved_(edits.areSaved) {
        for (const Edit& edit : editsOf(scene)) {
            if (edit.usesChance()) seeds_.keep(edit.seed);
        }
    }

    std::vector<Edit> read(const NumberedEdit& numbered) {
        if (!numbered.known.empty()) return again(numbered.known);
        const JsonReader& json = numbered.json;
        const auto [op, plants] = kindOfEdit(json);
        json.allowOnly(keysOfEdit({op, plants}));
        if (op == EditOp::Plant && plants == EditedPlants::Grass)
            json.fail("grass has no single plants; use the op 'paint'");

        Edit edit{numbered.number, op, plants, Area(dvec2(0), 0)};
        edit.uid = uidOf(json);
        const std::optional<JsonReader> year = json.find("year");
        edit.year = year ? static_cast<int>(year->integer({kFirstYear, kLastYear})) : scene_.year;
        if (edit.usesChance()) edit.seed = seeds_.choose(json, areSaved_);
        edit.digest = hashBytes(json.json().dump() + crs_, hashValues(0, edit.number, edit.seed, edit.year));
        if (op == EditOp::Road) return {roadOf(json, std::move(edit))};

        std::vector<Area> areas = readAreas(json, op, scene_, coordinatesOf(json));
        if (edit.removes()) readFelling(json, edit);
        if (const auto flowers = json.find("flowers")) edit.flowers = flowers->boolean();
        readSpecies(json, edit);
        if (edit.addsPlants()) readPlants(json, edit);
        std::vector<Edit> edits(areas.size(), edit);
        for (size_t index = 0; index < areas.size(); ++index) edits[index].area = std::move(areas[index]);
        return edits;
    }

private:
    /// Species' indices shift when an earlier edit is removed, so they are looked up anew.
    std::vector<Edit> again(std::span<const Edit> known) {
        std::vector<Edit> edits(known.begin(), known.end());
        for (Edit& edit : edits) species_.find(edit);
        return edits;
    }

    const Coordinates& coordinatesOf(const JsonReader& json) {
        const std::string code = json.textOr("crs", crs_);
        return *blaming(json, [&] {
            return &byCode_.try_emplace(code, scene_, code.empty() ? code : Argument{"crs", code}.crsCode())
                        .first->second;
        });
    }

    /// Its area is a box round all that the road disturbs.
    Edit roadOf(const JsonReader& json, Edit edit) {
        if (scene_.planet) json.fail("a planet has no roads; build them in a local scene, such as a place");
        const float width = numberAt(json, "width", kRoadWidthMetres).value_or(kUsualRoadMetres);
        const auto surface = json.find("surface");
        const auto kind = static_cast<WayKind>(surface ? surface->choice(roadSurfaceNames()) : 0);
        Box2 box;
        for (const std::vector<dvec2>& line : readLines(json.at("geometry"), scene_, coordinatesOf(json))) {
            if ((roadMetres_ += lengthMetresOf(line)) > 1000 * kMaxWayKilometres)
                json.fail(fmt::format("the roads are longer than the limit of {} km", kMaxWayKilometres));
            const auto road = std::make_shared<Way>(line, kind, width);
            road->editNumber = edit.number;
            road->year = edit.year;
            edit.roads.push_back(road);
            for (const dvec2 corner : line) box.add(corner);
        }
        box = box.grown(width / 2 + kWayReachMetres);
        edit.area = Area(std::array{Polygon{{box.corner(0), box.corner(1), box.corner(3), box.corner(2)}}});
        return edit;
    }

    void readSpecies(const JsonReader& json, Edit& edit) {
        const bool mustName = edit.addsPlants() && edit.plants == EditedPlants::Trees;
        if (const auto named = mustName ? json.at("species") : json.find("species")) {
            edit.species = species_.read(*named);
        } else if (edit.addsPlants()) {
            edit.species = {{"hazel"}};
        }
        const size_t grown = scene_.species.size();
        blaming(json, [&] { species_.find(edit); });
        // A saved file must stay readable when the planting that it thins is undone.
        if (edit.fells() && !areSaved_) blaming(json, [&] { species_.checkTakesAny(edit, grown); });
    }

    void readPlants(const JsonReader& json, Edit& edit) const {
        for (const auto& [name, share, index] : edit.species) {
            if (edit.plants == EditedPlants::Shrubs && scene_.species[index.value()].kind != PlantKind::Shrub)
                json.at("plants").fail(fmt::format("'{}' is no shrub; leave this key out", excerpt(name)));
        }
        edit.heightMetres = numberAt(json, "height", {0.05, 130});
        edit.crownDiameterMetres = numberAt(json, "crown_diameter", {0.05, 80});
        edit.dbhCentimetres = numberAt(json, "dbh", {0.1, 1500});
        if (edit.op == EditOp::Paint)
            edit.perHectare = static_cast<float>(json.at("per_hectare").number({0.01, kMaxPerHectare}));
    }

    Scene& scene_;
    EditSpeciesReader species_;
    std::string crs_;
    bool areSaved_;
    EditSeeds seeds_;
    std::map<std::string, Coordinates> byCode_;
    double roadMetres_ = 0;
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

}  // namespace

EditKind kindOfEdit(const JsonReader& edit) {
    const auto op = static_cast<EditOp>(edit.at("op").choice(editOpNames()));
    const auto named = edit.find("plants");
    // Foresters speak of planting a block.
    return {op == EditOp::Plant && edit.find("geometry") ? EditOp::Paint : op,
            static_cast<EditedPlants>(named ? named->choice({"trees", "shrubs", "grass"}) : 0)};
}

const std::vector<std::string>& editOpNames() {
    static const std::vector<std::string> kNames{"plant", "paint", "thin", "clear", "road"};
    return kNames;
}

std::vector<std::string> keysOfEdit(EditKind kind) {
    std::vector<std::string> keys{"op", "id", "uid", "seed", "crs", "year"};
    const auto add = [&](bool applies, std::initializer_list<const char*> more) {
        if (applies) keys.insert(keys.end(), more.begin(), more.end());
    };
    const auto [op, plants] = kind;
    const bool grass = plants == EditedPlants::Grass;
    const bool removes = op == EditOp::Thin || op == EditOp::Clear;
    add(op == EditOp::Road, {"geometry", "width", "surface"});
    add(op != EditOp::Road, {"at", "plants"});
    add(removes || op == EditOp::Paint, {"radius", "geometry"});
    add(op == EditOp::Thin, {"keep"});
    add(removes && plants == EditedPlants::Trees, {"species", "min_dbh", "max_dbh", "regrow"});
    add(op == EditOp::Plant, {"species", "height", "crown_diameter", "dbh"});
    add(op == EditOp::Paint && !grass, {"species", "height", "per_hectare"});
    add(op == EditOp::Paint && grass, {"flowers"});
    return keys;
}

std::vector<JsonReader> listedEdits(const JsonReader& edits, size_t most) {
    return edits.json().is_array() ? edits.items(0, most) : std::vector{edits};
}

NumberedEdits newEdits(const Scene& scene, const std::vector<JsonReader>& edits, uint32_t firstNumber) {
    std::set<std::string_view> held;
    for (const Edit& edit : editsOf(scene)) held.insert(edit.uid);
    std::set<std::string> given;
    NumberedEdits numbered;
    for (const JsonReader& edit : edits) {
        if (const std::string uid = uidOf(edit); !uid.empty()) {
            if (!given.insert(uid).second) edit.at("uid").fail("an earlier edit has the same one");
            if (held.contains(uid)) continue;
        }
        if (firstNumber >= kMaxEditNumber) edit.fail("the scene has used up its edits' ids");
        numbered.all.push_back({firstNumber++, edit});
    }
    return numbered;
}

std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const NumberedEdits& edits) {
    if (edits.all.empty()) return scene;
    const std::shared_ptr<Scene> edited = derivedFrom(scene);
    addRemains(*edited);
    std::vector<Edit> all = scene->edits ? scene->edits->all() : std::vector<Edit>();
    Budget budget;
    for (const Edit& edit : all) budget.spend(edit);
    EditReader reader(*edited, edits);
    for (const NumberedEdit& edit : edits.all) {
        for (Edit& part : reader.read(edit)) {
            if (const auto overdrawn = budget.spend(all.emplace_back(std::move(part))))
                edit.json.fail(*overdrawn);
        }
    }
    edited->edits = std::make_shared<const EditList>(std::move(all));
    edited->ways[1] = roadsOfEdits(*edited);
    return edited;
}

std::shared_ptr<const Scene> withUnsavedEdits(const std::shared_ptr<const Scene>& scene,
                                              const std::vector<JsonReader>& edits, const std::string& crs) {
    // Not the edit file's next id, which an undo leaves raised although the revision goes back.
    const uint32_t first = editsOf(*scene).empty() ? 1 : editsOf(*scene).back().number + 1;
    NumberedEdits numbered = newEdits(*scene, edits, first);
    numbered.crs = crs;
    return withEdits(scene, numbered);
}

std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const std::optional<Argument>& edits, size_t most,
                                       const std::string& crs) {
    if (!edits) return scene;
    try {
        return withUnsavedEdits(scene, listedEdits(JsonReader::parse(edits->text, edits->name), most), crs);
    } catch (const InputError& error) {
        throw InputError(error.what(), edits->name);
    }
}

}  // namespace verdure
