#include "render/species/species_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/species/growth/growth.hpp"
#include "render/species/import/model_import.hpp"
#include "render/species/limits.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

constexpr int kNewestVersion = 1;

constexpr Limits kShare{0, 1};
constexpr Limits kTint{0, 4};
constexpr Limits kHeight{0.1, 150};

/// A key of an object, and what to do with its value. A key that is left out changes nothing.
struct Field {
    std::string key;
    std::function<void(const JsonReader&)> read;
};

/// Gathers the faults of several steps, so that a file's author learns of them all at once.
class Faults {
public:
    void attempt(const std::function<void()>& step) {
        constexpr size_t kMostFaults = 100;
        try {
            if (messages_.size() < kMostFaults) step();
        } catch (const InputError& error) {
            messages_.emplace_back(error.what());
        }
    }

    void throwIfAny() const {
        if (!messages_.empty()) throw InputError(fmt::format("{}", fmt::join(messages_, "\n")));
    }

private:
    std::vector<std::string> messages_;
};

void readFields(const JsonReader& object, const std::vector<Field>& fields) {
    std::vector<std::string> keys;
    keys.reserve(fields.size());
    for (const Field& field : fields) keys.push_back(field.key);
    Faults faults;
    for (const std::string& key : object.keys()) {
        if (!isAmong(key, keys))
            faults.attempt([&] { object.at(key).fail("unknown key; " + suggestion(key, keys)); });
    }
    for (const Field& field : fields) {
        if (const std::optional<JsonReader> value = object.find(field.key))
            faults.attempt([&] { field.read(*value); });
    }
    faults.throwIfAny();
}

auto into(float& target, Limits limits) {
    return [&target, limits](const JsonReader& value) { target = static_cast<float>(value.number(limits)); };
}

auto into(int& target, Limits limits) {
    return [&target, limits](const JsonReader& value) { target = static_cast<int>(value.integer(limits)); };
}

template <int Length>
auto into(glm::vec<Length, float>& target, Limits limits) {
    return [&target, limits](const JsonReader& value) {
        int axis = 0;
        for (const JsonReader& item : value.items(Length, Length)) into(target[axis++], limits)(item);
    };
}

auto into(std::string& target) {
    return [&target](const JsonReader& value) { target = value.text(); };
}

/// `names` are in the order of the enumeration.
template <typename Enumeration>
auto choiceInto(Enumeration& target, std::vector<std::string> names) {
    return [&target, names = std::move(names)](const JsonReader& value) {
        target = static_cast<Enumeration>(value.choice(names));
    };
}

auto section(std::vector<Field> fields) {
    return [fields = std::move(fields)](const JsonReader& object) { readFields(object, fields); };
}

std::vector<Field> formFields(Form& form, int& variants, int fewestVariants) {
    return {{"height_m", into(form.size.heightMetres, kHeight)},
            {"crown_diameter_m", into(form.size.crownDiameterMetres, {0.1, 80})},
            {"dbh_cm", into(form.size.dbhCentimetres, {0, 1200})},
            {"crown_base", into(form.crownBase, {0, 0.95})},
            {"widest_at", into(form.widestAt, {0, 0.9})},
            {"roundness", into(form.roundness, {0.5, 6})},
            {"variants", into(variants, {static_cast<double>(fewestVariants), 8})}};
}

std::vector<Field> crownFields(CrownRecipe& crown) {
    return {{"pointedness", into(crown.pointedness, kShare)},
            {"raggedness", into(crown.raggedness, {0, 0.6})},
            {"density", into(crown.density, {0, 4})},
            {"skirt", into(crown.skirt, kShare)}};
}

std::vector<Field> trunkFields(TrunkRecipe& trunk) {
    return {{"leader", into(trunk.leader, {0.05, 1})},
            {"crookedness", into(trunk.crookedness, {0, 2})},
            {"flare", into(trunk.flare, {0, 2})},
            {"buttress_height_m", into(trunk.buttressHeight, {0, 8})},
            {"dead_limbs_per_m", into(trunk.deadLimbsPerMetre, {0, 20})},
            {"forks", into(trunk.forks, {0, 8})},
            {"stems", into(trunk.stems, {1, 30})},
            {"fork_at", into(trunk.forkAt, {0, 0.9})},
            {"columnar", into(trunk.columnar, kShare)},
            {"sprouts", into(trunk.sprouts, {0, 2})},
            {"prop_roots", into(trunk.propRoots, {0, 40})},
            {"prop_root_height_m", into(trunk.propRootHeight, {0.1, 8})},
            {"aerial_roots", into(trunk.aerialRoots, {0, 60})}};
}

std::vector<Field> limbFields(LimbRecipe& limbs) {
    return {{"low_angle_deg", into(limbs.lowAngle, {5, 160})},
            {"top_angle_deg", into(limbs.topAngle, {5, 160})},
            {"sweep_deg", into(limbs.sweep, {-120, 120})},
            {"crookedness", into(limbs.crookedness, kShare)},
            {"whorl_spacing_m", into(limbs.whorlSpacing, {0.05, 5})},
            {"per_whorl", into(limbs.perWhorl, {1, 12})},
            {"broken", into(limbs.broken, kShare)},
            {"clump_diameter_m", into(limbs.clusterDiameter, {0.1, 15})},
            {"clump_flatness", into(limbs.clusterFlatness, {-1.5, 0.9})},
            {"clump_spacing", into(limbs.clusterSpacing, {1, 3})}};
}

std::vector<Field> sprayFields(SprayRecipe& sprays) {
    return {{"length_m", into(sprays.length, {0.05, 3})},
            {"width_ratio", into(sprays.widthRatio, {0.3, 1.5})},
            {"droop", into(sprays.droop, {-1, 1})},
            {"scatter", into(sprays.scatter, {0, 2})},
            {"curtains", into(sprays.curtains, kShare)}};
}

std::vector<Field> barkFields(BarkRecipe& bark) {
    return {{"colour", into(bark.colour, kShare)},
            {"foot_tint", into(bark.footTint, kTint)},
            {"upper_tint", into(bark.upperTint, kTint)},
            {"twig_colour", into(bark.twigColour, kShare)},
            {"plate_size_m", into(bark.plateSize, {0.005, 1})},
            {"furrow_depth_m", into(bark.furrowDepth, {0, 0.1})},
            {"furrow_width", into(bark.furrowWidth, {0.01, 1})},
            {"lenticels", into(bark.lenticels, kShare)},
            {"patch_colour", into(bark.patchColour, kShare)},
            {"patch_cover", into(bark.patchCover, kShare)},
            {"moss_cover", into(bark.mossCover, kShare)},
            {"patch_size_m", into(bark.patchSize, {0.005, 1})}};
}

bool givesHeight(const JsonReader& file) {
    return file.json().contains("/forest/height_m"_json_pointer);
}

/// A species while its file, and the one that it extends, are being read.
class SpeciesReader {
public:
    void read(std::string_view text, const std::filesystem::path& path) {
        const JsonReader file = JsonReader::parse(text, path.string());
        Faults faults;
        // The keys of a newer version are not this one's to judge.
        if (file.find("version")) file.version(kNewestVersion);
        faults.attempt([&] { file.at("version"); });
        if (const std::optional<JsonReader> base = file.find("extends")) {
            const std::vector<std::string> names = builtInSpeciesNames();
            faults.attempt([&] { readBuiltIn(names[base->choice(names)]); });
        }
        species_.name = path.stem().string();
        species_.contentHash = hashBytes(text, species_.contentHash);
        faults.attempt([&] { readFields(file, fields()); });
        if (file.find("model")) {
            faults.attempt([&] { readModel(file, path.parent_path()); });
        } else {
            faults.attempt([&] { expectHeight(file); });
            faults.attempt([&] { checkForms(file); });
        }
        faults.throwIfAny();
    }

    void readBuiltIn(const std::string& name) {
        const std::string path = fmt::format("config/species/{}.json", name);
        read(findEmbedded(path).value_or(""), path);
    }

    void useModel(const std::filesystem::path& path, std::optional<float> heightMetres) {
        ImportedPlant imported = importModel(path, heightMetres);
        species_.contentHash = hashBytes(std::to_string(imported.contentHash), species_.contentHash);
        species_.forestVariants = 1;
        openVariants_ = 0;
        recipe_.forest.size = imported.model.size;
        LeafRecipe leaves{.colour = meanFoliageColour(imported)};
        recipe_.leaves = leaves;
        recipe_.imported = std::move(imported);
    }

    Species finish() && {
        if (openVariants_ == 0) recipe_.open = recipe_.forest;
        species_.standHeightMetres = recipe_.forest.size.heightMetres;
        if (recipe_.leaves) finishLeafColours(recipe_.leaves->colour);
        recipe_.seed = static_cast<uint32_t>(hashBytes(species_.name, static_cast<uint64_t>(seed_)));
        // The name may come from the file's own name, and it seeds the shapes.
        species_.contentHash = hashBytes(species_.name, species_.contentHash);
        species_.recipe = std::make_shared<const PlantRecipe>(std::move(recipe_));
        species_.variants = species_.forestVariants + openVariants_ + lifeStageVariants(species_);
        return std::move(species_);
    }

    std::vector<std::string> keys() {
        std::vector<std::string> known;
        for (const Field& field : fields()) known.emplace_back(field.key);
        return known;
    }

private:
    std::vector<Field> fields() {
        const auto readElsewhere = [](const JsonReader& /*value*/) {};
        return {
            {"version", readElsewhere},
            {"extends", readElsewhere},
            {"model", readElsewhere},
            {"name", into(species_.name)},
            {"latin_name", into(species_.latinName)},
            {"kind", choiceInto(species_.kind, {"tree", "shrub", "snag", "object"})},
            {"habit", choiceInto(recipe_.habit, {"whorled", "branching", "palm", "rock", "fern", "log",
                                                 "stump", "cactus", "rosette", "bamboo", "pads", "rubble"})},
            {"young", choiceInto(recipe_.youth, {"leader", "miniature"})},
            {"seed", into(seed_, {0, 1e9})},
            {"growth", section({{"rate_per_year", into(species_.heightCurve.ratePerYear, {0.002, 2})},
                                {"shape", into(species_.heightCurve.shape, {0.5, 4})}})},
            {"flexibility", into(species_.flexibility, {0, 5})},
            {"forest", section(formFields(recipe_.forest, species_.forestVariants, 1))},
            {"open", [this](const JsonReader& object) { readOpenForm(object); }},
            {"crown", section(crownFields(recipe_.crown))},
            {"trunk", section(trunkFields(recipe_.trunk))},
            {"limbs", section(limbFields(recipe_.limbs))},
            {"sprays", section(sprayFields(recipe_.sprays))},
            {"leaves", [this](const JsonReader& object) { readLeaves(object); }},
            {"bark", section(barkFields(recipe_.bark))}};
    }

    void readOpenForm(const JsonReader& object) {
        if (openVariants_ == 0) {
            recipe_.open = recipe_.forest;
            openVariants_ = 2;
        }
        readFields(object, formFields(recipe_.open, openVariants_, 0));
    }

    void readLeaves(const JsonReader& object) {
        LeafRecipe leaves = recipe_.leaves.value_or(LeafRecipe{});
        LeafColours& colours = species_.leafColours;
        const auto readAutumn = [&colours](const JsonReader& value) {
            const std::vector<JsonReader> ends = value.items(1, 2);
            into(colours.autumnA, kShare)(ends.front());
            into(colours.autumnB, kShare)(ends.back());
        };
        readFields(
            object,
            {{"shape", choiceInto(leaves.shape, {"needle", "flat-needle", "needle-tuft", "needle-rosette",
                                                 "ovate", "round", "triangular", "lance", "lobed", "palmate",
                                                 "frond", "fan", "sword", "pinnate", "digitate"})},
             {"length_m", into(leaves.length, {0.002, 2})},
             {"width_m", into(leaves.width, {0.0005, 1})},
             {"deciduous", [this](const JsonReader& value) { species_.deciduous = value.boolean(); }},
             {"transmission", into(species_.leafTransmission, {0, 2})},
             {"colour", into(leaves.colour, {0.001, 1})},
             {"dead_colour", into(leaves.deadColour, kShare)},
             {"spring_colour", into(colours.spring, kShare)},
             {"autumn_colours", readAutumn}});
        recipe_.leaves = leaves;
    }

    void readModel(const JsonReader& file, const std::filesystem::path& folder) {
        const JsonReader model = file.at("model");
        std::optional<float> height;
        if (givesHeight(file)) height = recipe_.forest.size.heightMetres;
        const std::filesystem::path path = folder / model.text();
        try {
            useModel(path, height);
        } catch (const InputError& error) {
            model.fail(error.what());
        }
    }

    static void expectHeight(const JsonReader& file) {
        if (!file.find("extends") && !givesHeight(file))
            file.fail(
                "key 'forest.height_m': it is missing, and a species needs it unless it extends another");
    }

    void checkForms(const JsonReader& file) const {
        checkForm(file, recipe_.forest);
        if (openVariants_ > 0) checkForm(file, recipe_.open);
    }

    void checkForm(const JsonReader& file, const Form& form) const {
        if (!hasSkeleton(recipe_.habit)) return;
        if (form.size.dbhCentimetres <= 0) file.fail("'dbh_cm' must be above 0 for a plant with a stem");
        constexpr float kTrianglesPerLimb = 30;
        const float whorls =
            recipe_.habit == Habit::Whorled ? form.size.heightMetres / recipe_.limbs.whorlSpacing : 0;
        const float triangles = 2 * spraysWanted(recipe_, form) +
                                kTrianglesPerLimb * whorls * static_cast<float>(recipe_.limbs.perWhorl);
        if (triangles <= kMaxPlantTriangles) return;
        file.fail(
            fmt::format("this plant would take about {:.0f} triangles, and the limit is {}; raise "
                        "'sprays.length_m' or 'limbs.whorl_spacing_m', or lower 'crown.density'",
                        triangles, kMaxPlantTriangles));
    }

    /// A season without a colour of its own looks like summer.
    void finishLeafColours(vec3 summer) {
        LeafColours& colours = species_.leafColours;
        colours.summer = summer;
        for (vec3* season : {&colours.spring, &colours.autumnA, &colours.autumnB}) {
            if (*season == vec3(0)) *season = summer;
        }
    }

    Species species_{.leafTransmission = 0.6F, .forestVariants = 3};
    PlantRecipe recipe_;
    int openVariants_ = 0;
    int seed_ = 0;
};

}  // namespace

std::vector<std::string> speciesFileKeys() {
    return SpeciesReader().keys();
}

Species readSpeciesFile(std::string_view text, const std::filesystem::path& path) {
    SpeciesReader reader;
    reader.read(text, path);
    return std::move(reader).finish();
}

Species readBuiltInSpecies(const std::string& name) {
    SpeciesReader reader;
    reader.readBuiltIn(name);
    return std::move(reader).finish();
}

Species readModelSpecies(const std::filesystem::path& path) {
    SpeciesReader reader;
    reader.useModel(path, std::nullopt);
    Species species = std::move(reader).finish();
    species.name = path.stem().string();
    return species;
}

}  // namespace verdure
