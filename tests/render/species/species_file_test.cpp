#include "render/species/species_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/species/limits.hpp"
#include "render/species/variant_choice.hpp"
#include "tests/render/species/measures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {
namespace {

Species oakWith(const std::string& keys) {
    return readSpeciesFile(fmt::format(R"({{"version": 1, "extends": "oak", {}}})", keys), "mine.json");
}

/// A file in which about half of the numbers that shape a plant are at one end of their range.
std::string extremeFile(Random& random) {
    static const nlohmann::json kEnds = nlohmann::json::parse(R"({
        "forest": {"height_m": [0.1, 150], "crown_diameter_m": [0.1, 80], "dbh_cm": [0.1, 1200],
                   "crown_base": [0, 0.95], "widest_at": [0, 0.9], "roundness": [0.5, 6]},
        "crown": {"pointedness": [0, 1], "raggedness": [0, 0.6], "density": [0, 4], "skirt": [0, 1]},
        "trunk": {"leader": [0.05, 1], "crookedness": [0, 2], "flare": [0, 2], "buttress_height_m": [0, 8],
                  "dead_limbs_per_m": [0, 20], "stems": [1, 30], "forks": [0, 8], "fork_at": [0, 0.9],
                  "columnar": [0, 1], "prop_roots": [0, 40], "aerial_roots": [0, 60]},
        "limbs": {"low_angle_deg": [5, 160], "top_angle_deg": [5, 160], "sweep_deg": [-120, 120],
                  "crookedness": [0, 1], "whorl_spacing_m": [0.05, 5], "per_whorl": [1, 12], "broken": [0, 1],
                  "clump_diameter_m": [0.1, 15], "clump_flatness": [-1.5, 0.9], "clump_spacing": [1, 3]},
        "sprays": {"length_m": [0.05, 3], "width_ratio": [0.3, 1.5], "droop": [-1, 1], "scatter": [0, 2],
                   "curtains": [0, 1]},
        "leaves": {"length_m": [0.002, 2], "width_m": [0.0005, 1]},
        "bark": {"plate_size_m": [[0.005, 1], [1, 0.005]], "patch_cover": [0, 1], "colour": [[0, 0, 0], [1, 1, 1]]}})");
    const std::vector<std::string> bases = builtInSpeciesNames();
    nlohmann::json file{{"version", 1}, {"extends", bases[random.bits() % bases.size()]}};
    for (const auto& [section, keys] : kEnds.items()) {
        for (const auto& [key, ends] : keys.items()) {
            if (random.unit() < 0.5F) file[section][key] = ends[random.bits() % 2];
        }
    }
    return file.dump();
}

}  // namespace

TEST_CASE("A species is found by built-in name in any case, or by its path from a folder") {
    CHECK(loadSpecies("Douglas-Fir").latinName == "Pseudotsuga menziesii");

    const test::TemporaryFolder folder;
    writeFileWhole(folder / "elm.json",
                   R"({"version": 1, "forest": {"height_m": 17, "crown_diameter_m": 6}})");
    const Species elm = loadSpecies("elm.json", folder.path());
    CHECK(elm.name == "elm");
    CHECK(typicalSize(elm, 17, 0).crownDiameterMetres == Approx(6));
    CHECK(test::boundsOf(buildModel(elm, 0, false)).max.z == Approx(17).epsilon(0.02));
}

TEST_CASE("A file that extends a species changes only what it names") {
    const Species oak = loadSpecies("oak");
    const Species mine = oakWith(R"("leaves": {"colour": [0.2, 0.03, 0.04]}, "open": {"variants": 0})");
    CHECK(mine.leafColours.summer == vec3(0.2F, 0.03F, 0.04F));
    CHECK(mine.leafColours.autumnA == oak.leafColours.autumnA);
    CHECK(mine.standHeightMetres == oak.standHeightMetres);
    CHECK(matureVariants(mine) == mine.forestVariants);
}

TEST_CASE("The content hash follows the file's values and the name that seeds it") {
    CHECK(oakWith(R"("seed": 1)").contentHash == oakWith(R"("seed": 1)").contentHash);
    CHECK(oakWith(R"("seed": 1)").contentHash != oakWith(R"("seed": 2)").contentHash);
    const std::string text = R"({"version": 1, "extends": "oak"})";
    CHECK(readSpeciesFile(text, "a.json").contentHash != readSpeciesFile(text, "b.json").contentHash);
}

TEST_CASE("A wrong name, key or value is refused with the nearest right one") {
    CHECK_THROWS_WITH(loadSpecies("sprice"), mentions("'sprice'") && mentions("'spruce'"));
    CHECK_THROWS_WITH(loadSpecies("tree.fbx"), mentions("tree.fbx") && mentions(".glb"));
    CHECK_THROWS_WITH(loadSpecies("absent.json"), mentions("absent.json"));
    CHECK_THROWS_WITH(oakWith(R"("crown": {"densty": 1})"),
                      mentions("mine.json") && mentions("crown.densty") && mentions("'density'"));
    CHECK_THROWS_WITH(oakWith(R"("leaves": {"shape": "lobd"})"),
                      mentions("leaves.shape") && mentions("'lobed'"));
    CHECK_THROWS_WITH(oakWith(R"("forest": {"height_m": -3})"),
                      mentions("forest.height_m") && mentions("-3"));
    CHECK_THROWS_WITH(oakWith(R"("bark": {"colour": [90, 60, 40]})"),
                      mentions("bark.colour[0]") && mentions("0 to 1"));
    CHECK_THROWS_WITH(oakWith(R"("forest": {"dbh_cm": 0})"), mentions("dbh_cm"));
    CHECK_THROWS_WITH(readSpeciesFile(R"({"version": 1})", "f.json"), mentions("forest"));
    CHECK_THROWS_WITH(readSpeciesFile(R"({"version": 2, "extends": "oak"})", "f.json"), mentions("version"));
}

TEST_CASE("A species beyond the triangle limit is refused with the limit and a remedy") {
    CHECK_THROWS_WITH(oakWith(R"("sprays": {"length_m": 0.05})"),
                      mentions(std::to_string(kMaxPlantTriangles)) && mentions("sprays.length_m"));
}

TEST_CASE("Any file that loads can be built, however extreme its values") {
    Random random(1);
    int built = 0;
    for (int attempt = 0; attempt < 24; ++attempt) {
        const std::string text = extremeFile(random);
        CAPTURE(text);
        Species species;
        try {
            species = readSpeciesFile(text, "extreme.json");
        } catch (const InputError& error) {
            CHECK_THAT(error.what(), mentions("triangles") || mentions("dbh_cm"));
            continue;
        }
        const PlantModel model = buildModel(species, 0, attempt % 2 == 0);
        CHECK(test::isWellFormed(model, buildMaterials(species).size()));
        CHECK(test::triangleCount(model, 0) <= kLevelTriangles[0]);
        ++built;
    }
    CHECK(built >= 12);
}

}  // namespace verdure
