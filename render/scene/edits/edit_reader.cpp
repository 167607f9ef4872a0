#include "render/scene/edits/edit_reader.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/scene/edits/edit_areas.hpp"
#include "render/scene/edits/edit_seeds.hpp"

namespace verdure {
namespace {

constexpr double kMaxPerHectare = 2500;
constexpr double kMaxPaintedPlants = 1e6;

std::vector<std::string> keysFor(EditOp op, EditedPlants plants) {
    std::vector<std::string> keys{"op", "id", "uid", "seed", "crs", "at", "plants"};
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

std::string uidOf(const JsonReader& edit) {
    constexpr size_t kMaxBytes = 128;
    std::string uid = edit.textOr("uid", "");
    if (uid.size() > kMaxBytes) edit.at("uid").fail(fmt::format("it is over {} bytes long", kMaxBytes));
    return uid;
}

class EditReader {
public:
    EditReader(Scene& scene, const NumberedEdits& edits)
        : scene_(scene), crs_(edits.crs), areSaved_(edits.areSaved) {
        for (const Edit& edit : editsOf(scene)) {
            if (edit.usesChance()) seeds_.keep(edit.seed);
        }
    }

    std::vector<Edit> read(const NumberedEdit& numbered) {
        if (!numbered.known.empty()) return again(numbered.known);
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
        edit.uid = uidOf(json);
        if (edit.usesChance()) edit.seed = seeds_.choose(json, areSaved_);
        edit.digest = hashBytes(json.json().dump() + crs_, hashValues(0, edit.number, edit.seed));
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
    /// Species' indices shift when an earlier edit is removed, so they are looked up anew.
    std::vector<Edit> again(std::span<const Edit> known) {
        std::vector<Edit> edits(known.begin(), known.end());
        for (Edit& edit : edits) {
            if (edit.addsPlants()) edit.species = speciesNamed(edit.speciesName);
        }
        return edits;
    }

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
        edit.speciesName = name;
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
    bool areSaved_;
    EditSeeds seeds_;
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
    const auto edited = std::make_shared<EditedScene>(EditedScene{scene, *scene});
    std::vector<Edit> all = scene->edits ? scene->edits->all() : std::vector<Edit>();
    Budget budget;
    for (const Edit& edit : all) budget.spend(edit);
    EditReader reader(edited->scene, edits);
    for (const NumberedEdit& edit : edits.all) {
        for (Edit& part : reader.read(edit)) {
            if (const auto overdrawn = budget.spend(all.emplace_back(std::move(part))))
                edit.json.fail(*overdrawn);
        }
    }
    const auto stump =
        std::ranges::any_of(all, &Edit::fells) ? std::optional(reader.speciesNamed("stump")) : std::nullopt;
    edited->scene.edits = std::make_shared<const EditList>(std::move(all), stump);
    return {edited, &edited->scene};
}

std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const std::optional<Argument>& edits, size_t most,
                                       const std::string& crs) {
    if (!edits) return scene;
    try {
        // Not the edit file's next id, which an undo leaves raised although the revision goes back.
        const uint32_t first = editsOf(*scene).empty() ? 1 : editsOf(*scene).back().number + 1;
        NumberedEdits numbered =
            newEdits(*scene, listedEdits(JsonReader::parse(edits->text, edits->name), most), first);
        numbered.crs = crs;
        return withEdits(scene, numbered);
    } catch (const InputError& error) {
        throw InputError(error.what(), edits->name);
    }
}

}  // namespace verdure
