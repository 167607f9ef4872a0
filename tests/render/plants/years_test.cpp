#include <fmt/core.h>

#include <numeric>

#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/species/variant_choice.hpp"
#include "render/terrain/present_stands.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/edited_scenes.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> wood(const std::string& species = R"("spruce")") {
    return sceneOf(R"("forest": {"cover": {"fraction": 0.8}, "dead_share": 0, "species": [)" + species +
                   "]}");
}

const std::string kFelling = R"({"op": "clear", "at": [0, 0], "radius": 400, "year": 2030})";

std::vector<Plant> livingTreesOf(const Scene& scene, double halfSideMetres = 64) {
    std::vector<Plant> trees = treesWithin(scene, halfSideMetres);
    std::erase_if(trees, [](const Plant& tree) { return tree.dead; });
    return trees;
}

double meanHeightOf(const std::vector<Plant>& trees) {
    const auto add = [](double sum, const Plant& tree) { return sum + tree.size.heightMetres; };
    return std::accumulate(trees.begin(), trees.end(), 0.0, add) / static_cast<double>(trees.size());
}

double shareOf(const Scene& scene, const std::vector<Plant>& trees, const std::string& species) {
    const auto count = std::ranges::count(
        trees, species, [&](const Plant& tree) { return scene.species[tree.species].name; });
    return static_cast<double>(count) / static_cast<double>(trees.size());
}

/// The cover and the height that the far canopy has round the scene's centre.
dvec2 canopyOf(const Scene& scene) {
    const StandLattice stands = samplePresentStands(scene, sampleGround(scene, {dvec2(-64), dvec2(64)}, 16));
    dvec2 sums(0);
    for (size_t index = 0; index < stands.usualMetres.size(); ++index)
        sums +=
            dvec2(stands.cover.values()[index], stands.vigour.values()[index] * stands.usualMetres[index]);
    return sums / static_cast<double>(stands.usualMetres.size());
}

}  // namespace

TEST_CASE("In any year, a far view keeps the trees that have reached the canopy") {
    // Young redwoods reach the mean height of a stand that they share with low trees.
    const auto [species, year] =
        GENERATE(table<std::string, int>({{R"("spruce", "birch")", 2000},
                                          {R"("spruce", "birch")", 2066},
                                          {R"("spruce", "birch")", 2086},
                                          {R"("spruce", "birch")", 2226},
                                          {R"("redwood", "cherry", "hawthorn")", 2026}}));
    const auto scene = inYear(wood(species), year);
    const Placement placement(*scene, 1);
    const auto crownsOfCanopy = [&](Portion portion) {
        double sum = 0;
        for (int x = 0; x < 12; ++x) {
            const Quad quad = Quad::containing({x * kPlantQuadMetres, 0}, kPlantLevel);
            for (const auto& [plant, stand] : placement.plantsIn(PlantLayer::Forest, quad, portion)) {
                if (plant.size.heightMetres > 0.7F * stand.vigour * stand.usualMetres)
                    sum += square(plant.size.crownDiameterMetres);
            }
        }
        return sum;
    };
    CAPTURE(scene->year);
    CHECK(crownsOfCanopy({.withOvertopped = false}) / crownsOfCanopy({}) > (year == 2026 ? 0.9999 : 0.98));
}

TEST_CASE("A tree's heights lie on the Chapman-Richards curve of its species") {
    const auto scene = sceneOf(R"("plants": [{"species": "douglas-fir", "at": [0, 0], "height_m": 6}])");
    const auto heightIn = [&](int year) {
        return double{treesWithin(*inYear(scene, year)).at(0).size.heightMetres};
    };
    // On that curve, the steps of height^(1/p) over equal times shrink by exp(-k × time).
    constexpr double kRate = 0.0207;
    constexpr double kShape = 1.3872;
    const auto stepFrom = [&](int year) {
        return std::pow(heightIn(year + 20), 1 / kShape) - std::pow(heightIn(year), 1 / kShape);
    };
    CHECK(heightIn(2026) == 6);
    CHECK(stepFrom(2046) / stepFrom(2026) == Approx(std::exp(-20 * kRate)).epsilon(1e-3));
    CHECK(stepFrom(2106) / stepFrom(2026) == Approx(std::exp(-80 * kRate)).epsilon(1e-3));
    CHECK(heightIn(2326) == Approx(1.2 * scene->species[0].standHeightMetres).epsilon(0.01));
    CHECK(heightIn(2021) < 5);
    CHECK(treesWithin(*inYear(scene, 2000)).empty());
}

TEST_CASE("Trees keep their ids and places, never shrink, and never come back to life") {
    const auto scene =
        edited(wood(R"("spruce", "birch")"), R"({"op": "clear", "at": [-40, 0], "radius": 30})");
    TreesById before = byId(treesWithin(*inYear(scene, 2010), 64));
    for (const int year : {2025, 2026, 2027, 2031, 2040, 2060, 2120, 2326}) {
        CAPTURE(year);
        const TreesById now = byId(treesWithin(*inYear(scene, year), 64));
        size_t faults = 0;
        size_t followed = 0;
        for (const auto& [id, tree] : now) {
            const auto was = before.find(id);
            if (was == before.end()) continue;
            const Plant& old = was->second;
            ++followed;
            faults += tree.ground != old.ground || tree.size.heightMetres < old.size.heightMetres ||
                      (old.dead && !tree.dead);
        }
        CHECK(followed > 100);
        CHECK(faults == 0);
        before = now;
    }
}

TEST_CASE("A stand thins from below, and its dead trees stand for a while and then fall") {
    const auto scene = wood();
    const auto later = inYear(scene, 2066);
    const TreesById survivors = byId(livingTreesOf(*later));
    std::vector<Plant> lived;
    std::vector<Plant> died;
    for (const auto& [id, tree] : byId(treesWithin(*scene, 64)))
        (survivors.contains(id) ? lived : died).push_back(tree);
    REQUIRE(died.size() > 100);
    CHECK(meanHeightOf(died) < 0.75 * meanHeightOf(lived));
    CHECK(meanHeightOf(livingTreesOf(*later)) > 1.15 * meanHeightOf(lived));
    const size_t snags = treesWithin(*later, 64).size() - survivors.size();
    CHECK(snags > 10);
    CHECK(snags < died.size() / 2);
    CHECK(floorPlants(*later, "trunk") > 5);
}

TEST_CASE("A cleared block gets seedlings, then a thicket, then poles, and the far canopy follows") {
    const auto scene = edited(wood(), kFelling);
    const auto shareAtStage = [&](int year, LifeStage stage) {
        const std::vector<Plant> trees = livingTreesOf(*inYear(scene, year));
        const auto count = std::ranges::count(
            trees, stage, [&](const Plant& tree) { return lifeStageOf(scene->species[0], tree.variant); });
        return static_cast<double>(count) / static_cast<double>(trees.size());
    };
    CHECK(treesWithin(*inYear(scene, 2030)).empty());
    CHECK(canopyOf(*inYear(scene, 2030)).x == 0);
    CHECK(shareAtStage(2037, LifeStage::Sapling) > 0.9);
    CHECK(shareAtStage(2052, LifeStage::Pole) > 0.7);
    CHECK(shareAtStage(2090, LifeStage::Mature) > 0.9);
    for (const int year : {2045, 2070, 2130}) {
        CAPTURE(year);
        const auto grown = inYear(scene, year);
        const std::vector<Plant> trees = livingTreesOf(*grown);
        CHECK(canopyOf(*grown).y == Approx(meanHeightOf(trees)).epsilon(0.2));
    }
    CHECK(livingTreesOf(*inYear(scene, 2045)).size() == Approx(2000 * square(1.28)).epsilon(0.2));
    CHECK(livingTreesOf(*inYear(scene, 2130)).size() < 1000 * square(1.28));
    CHECK(canopyOf(*inYear(scene, 2070)).x > 0.7);
}

TEST_CASE("Stumps turn grey and rot, and slash gives way to herbs") {
    const auto scene = edited(wood(), kFelling);
    const auto count = [&](int year, const char* species) {
        return floorPlants(*inYear(scene, year), species);
    };
    REQUIRE(count(2030, "stump") > 100);
    CHECK(count(2030, "old-stump") == 0);
    CHECK(count(2036, "stump") == 0);
    CHECK(count(2036, "old-stump") == count(2030, "stump"));
    CHECK(count(2070, "old-stump") == 0);
    CHECK(count(2029, "slash") == 0);
    CHECK(count(2030, "slash") > 1000);
    CHECK(count(2045, "slash") == 0);
    CHECK(count(2036, "willowherb") > 300 + count(2030, "willowherb"));
}

TEST_CASE("The neighbouring species come back, but not on a meadow or on land that is kept open") {
    const auto mixed = inYear(edited(wood(R"({"name": "beech", "share": 3}, "pine")"), kFelling), 2045);
    const auto original = wood(R"({"name": "beech", "share": 3}, "pine")");
    CHECK(shareOf(*mixed, treesWithin(*mixed), "beech") ==
          Approx(shareOf(*original, treesWithin(*original), "beech")).margin(0.1));
    CHECK(
        treesWithin(
            *inYear(edited(wood(), R"({"op": "clear", "at": [0, 0], "radius": 400, "regrow": false})"), 2080))
            .empty());
    const auto meadow = sceneOf(R"("forest": {"cover": {"fraction": 0}, "species": ["spruce"]})");
    CHECK(treesWithin(*inYear(edited(meadow, kFelling), 2080)).empty());
}

TEST_CASE("A planting takes a mix, in any of its spellings, and replaces the natural seedlings") {
    for (const std::string mix : {R"("Quercus robur 75%, birch 25%")", R"({"oak": 3, "birch": 1})"}) {
        CAPTURE(mix);
        const std::string edits = fmt::format(
            R"({}, {{"op": "paint", "at": [0, 0], "radius": 400, "year": 2032, "height": 0.4,
                     "per_hectare": 1600, "species": {}}})",
            kFelling, mix);
        const auto scene = inYear(edited(wood(), edits), 2038);
        const std::vector<Plant> trees = treesWithin(*scene, 64);
        CHECK(shareOf(*scene, trees, "spruce") < 0.1);
        CHECK(shareOf(*scene, trees, "oak") / shareOf(*scene, trees, "birch") == Approx(3).epsilon(0.15));
    }
}

TEST_CASE("A thinning goes by species, and by the diameter that a tree has in its year") {
    const auto scene = wood(R"("spruce", "beech")");
    const std::string thinning = R"({"op": "thin", "at": [0, 0], "radius": 400, "keep": 0, "year": 2050,
                                     "species": "beech", "min_dbh": 30, "max_dbh": 60})";
    const auto thinned = inYear(edited(scene, thinning), 2050);
    const TreesById left = byId(treesWithin(*thinned));
    size_t felled = 0;
    size_t wrong = 0;
    for (const auto& [id, tree] : byId(livingTreesOf(*inYear(scene, 2050), 128))) {
        const bool marked =
            tree.species == 1 && tree.size.dbhCentimetres >= 30 && tree.size.dbhCentimetres <= 60;
        felled += marked ? 1 : 0;
        wrong += marked == left.contains(id) ? 1 : 0;
    }
    CHECK(felled > 100);
    CHECK(wrong == 0);
    const double cover = canopyOf(*thinned).x;
    CHECK(cover < canopyOf(*inYear(scene, 2050)).x - 0.03);
    CHECK(cover > 0.3);
}

TEST_CASE("A plain name fells all its kinds, and one that the scene lacks is refused") {
    const auto scene = wood(R"("lodgepole-pine", "douglas-fir")");
    const auto felled = edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 400, "species": "Pine"})");
    CHECK(shareOf(*scene, treesWithin(*scene), "douglas-fir") < 0.9);
    CHECK(shareOf(*felled, treesWithin(*felled), "douglas-fir") == 1);
    CHECK_THROWS_WITH(edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 400, "species": "fir"})"),
                      mentions("douglas-fir, lodgepole-pine"));
}

TEST_CASE("A felling that finds nothing to take sows nothing") {
    const std::string idle = R"(, {"op": "clear", "at": [0, 0], "radius": 400, "year": 2031, "min_dbh": 30})";
    CHECK(treesWithin(*inYear(edited(wood(), kFelling + idle), 2042), 64).size() ==
          Approx(treesWithin(*inYear(edited(wood(), kFelling), 2042), 64).size()).epsilon(0.02));
}

TEST_CASE(
    "Among surveys, a felling goes by its own year's diameters, and its regrowth stays the same trees") {
    const TreeFolder folder;
    const auto scene = folder.listed(
        "year,id,species,dbh_cm,tph\n2020,1,spruce,12,300\n2020,2,beech,24,300\n"
        "2040,1,spruce,22,300\n2040,2,beech,40,60\n");
    const auto countIn = [&](const std::string& keys, int year) {
        const auto felled =
            edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 90, "year": 2025, )" + keys + "}");
        return std::ranges::count_if(livingTreesOf(*inYear(felled, year)),
                                     [](const Plant& tree) { return tree.listed.has_value(); });
    };
    CHECK(countIn(R"("max_dbh": 15)", 2040) == 60);
    CHECK(countIn(R"("min_dbh": 20)", 2040) == 300);

    const auto cleared = edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 40, "year": 2025})");
    TreesById before = byId(livingTreesOf(*inYear(cleared, 2039), 25));
    const TreesById after = byId(livingTreesOf(*inYear(cleared, 2040), 25));
    REQUIRE(after.size() > 100);
    CHECK(std::ranges::all_of(after, [&](const auto& entry) {
        const Plant& was = before.at(entry.first);
        return was.species == entry.second.species && was.size.heightMetres < entry.second.size.heightMetres;
    }));
}

TEST_CASE("Edits apply in the order of their years, whatever their order in the list") {
    const std::string early =
        R"({"op": "paint", "at": [0, 0], "radius": 50, "species": "oak", "per_hectare": 100, "year": 2028})";
    CHECK(treesWithin(*inYear(edited(sceneOf(""), kFelling + "," + early), 2029)).size() > 50);
    CHECK(treesWithin(*inYear(edited(sceneOf(""), kFelling + "," + early), 2030)).empty());
}

TEST_CASE("Years count from the scene's own, and one too far from it is refused") {
    const auto scene =
        sceneOf(R"("year": 2000, "plants": [{"species": "oak", "at": [0, 0], "height_m": 5}])");
    CHECK(inYear(scene, 2000) == scene);
    CHECK(treesWithin(*inYear(scene, 2026)).at(0).size.heightMetres > 10);
    CHECK_THROWS_WITH(inYear(scene, 1949), mentions("50 years before"));
    CHECK_THROWS_WITH(inYear(scene, 2301), mentions("300 after"));
    CHECK_THROWS_WITH(requestOf("year=20460"), mentions("year"));
}

}  // namespace verdure::test
