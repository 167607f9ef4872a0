#include <fmt/format.h>

#include <numeric>

#include "render/core/text.hpp"
#include "render/plants/placement.hpp"
#include "render/plants/plant_query.hpp"
#include "render/regions/atlas.hpp"
#include "render/scene/land/flora.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/site.hpp"
#include "render/terrain/stand_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/planet_folder.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure::test {
namespace {

using Names = std::vector<std::string>;

/// The tallest living tree of each species in a square.
std::map<std::string, float> tallestAround(const Scene& scene, dvec2 centre, double halfMetres = 150) {
    std::map<std::string, float> tallest;
    forEachPlant(scene, 1, Box2{centre, centre}.grown(halfMetres), [&](const Plant& plant) {
        float& metres = tallest[scene.species[plant.species].name];
        metres = std::max(metres, plant.size.heightMetres);
        return true;
    });
    tallest.erase("snag");
    return tallest;
}

std::shared_ptr<const Scene> plainInUtah(double metres, const std::string& forest,
                                         const std::string& more = "") {
    return sceneOf(
        fmt::format(R"("location": [-112.2, 37.6], "elevation": {{"level_m": {}}}, "forest": {{{}}}{})",
                    metres, forest, more));
}

const std::string kClosed = R"("cover": {"fraction": 0.5})";

}  // namespace

TEST_CASE("A region's bush grows in the shade too, unless it names another for that") {
    CHECK(regionNamed("mediterranean").understorey.at("shade_bush").species == "mastic");
    CHECK(regionNamed("northern-rockies").understorey.at("shade_bush").species == "bilberry");
}

TEST_CASE("Every region names only species and grass that exist") {
    CHECK(allRegions().size() >= 60);
    const Names species = builtInSpeciesNames();
    for (const Region& region : allRegions()) {
        CAPTURE(region.name);
        Names named = keysOf(region.treesBetween(0, 9000));
        for (const TreeShares& trees : {region.byWater, region.gardens})
            std::ranges::copy(keysOf(trees), std::back_inserter(named));
        for (const auto& [role, plant] : region.understorey) named.push_back(plant.species);
        for (const std::string& name : named) CHECK(isAmong(name, species));
        CHECK(std::ranges::is_sorted(region.belts, {}, &Belt::topMetres));
        CHECK(builtInGrassLayers(region.grass).size() == builtInGrassLayers("meadow").size());
    }
}

TEST_CASE("Every place on Earth has a region, and its climate changes smoothly") {
    for (int latitude = -90; latitude <= 90; latitude += 3) {
        for (int longitude = -180; longitude <= 180; longitude += 3) {
            const float here = RegionBlend(dvec2(longitude, latitude)).setting().climate.julyCelsius;
            const float near = RegionBlend(dvec2(longitude + 0.002, latitude)).setting().climate.julyCelsius;
            CAPTURE(longitude, latitude);
            REQUIRE(std::abs(here - near) < 0.5);
        }
    }
}

TEST_CASE("Well-known places have their own climate and tree line") {
    const auto [lonLat, metres, koppen] =
        GENERATE(table<dvec2, float, std::string>({{{-65, -5.5}, 80, "A"},
                                                   {{-78.5, -0.2}, 2850, "C"},
                                                   {{-111.2, 32.3}, 700, "BW"},
                                                   {{-9.1, 38.7}, 50, "Cs"},
                                                   {{105, 60}, 400, "D"},
                                                   {{10.8, 46.8}, 2900, "ET"},
                                                   {{0, -85}, 2500, "EF"}}));
    const RegionBlend blend(lonLat);
    CHECK_THAT(blend.leader().koppenAt(blend.setting().climate, metres), Catch::StartsWith(koppen));
    CHECK(gpu::treeLineMetresOf(RegionBlend({10.8, 46.8}).setting().climate) == Approx(2100).margin(250));
}

TEST_CASE("A scene that names no trees grows its region's, by altitude and at their height") {
    const auto low = tallestAround(*plainInUtah(1800, kClosed), {0, 0});
    CHECK(keysOf(low) == Names{"pinyon", "utah-juniper"});
    CHECK(low.at("pinyon") < 13);
    const auto high = tallestAround(*plainInUtah(3100, kClosed), {0, 0});
    CHECK(high.contains("aspen"));
    CHECK_FALSE(high.contains("pinyon"));
    CHECK(high.at("spruce") > 15);
}

TEST_CASE("A region's conifers take whole patches, and keep their share from any distance") {
    const auto scene = sceneOf(R"("region": "central-europe", "elevation": {"level_m": 100}, "forest": {})");
    const auto conifersEvery = [&](double metres) {
        const GroundLattice ground = sampleGround(*scene, {dvec2(-100 * metres), dvec2(100 * metres)}, 200);
        std::vector<float> shares = sampleStands(*scene, ground).blend.values();
        std::ranges::transform(shares, shares.begin(), Community::conifersAt);
        return shares;
    };
    for (const double metres : {60, 250, 900}) {
        CAPTURE(metres);
        const std::vector<float> shares = conifersEvery(metres);
        // Pine and spruce have 3.5 of the lowest belt's 11.5 parts.
        CHECK(std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size()) ==
              Approx(3.5 / 11.5).margin(0.03));
    }
    const std::vector<float> close = conifersEvery(60);
    const auto pure = std::ranges::count_if(close, [](float share) { return share < 0.15F || share > 0.8F; });
    CHECK(pure > std::ssize(close) / 2);
}

TEST_CASE("A slope that faces the pole carries the belt above") {
    SceneFolder folder;
    folder.grid.southWest = {394'000, 4'162'000};
    const auto top = regionNamed("colorado-plateau").belts.at(1).topMetres;
    const auto lowestTreesOn = [&](double northwardRise) {
        folder.write("dem.tif", [&](dvec2 at) { return top + northwardRise * at.y; });
        const auto scene = sceneOf(kDem + R"(, "forest": {"cover": {"fraction": 0.5}})", folder.path());
        int pinyons = 0;
        forEachPlant(*scene, 1, {{-900, -20}, {900, 20}}, [&](const Plant& plant) {
            pinyons += scene->species[plant.species].name == "pinyon" ? 1 : 0;
            return true;
        });
        return pinyons;
    };
    CHECK(lowestTreesOn(0.5) > 2 * lowestTreesOn(-0.5));
}

TEST_CASE("What a user says wins over the region") {
    const auto named =
        plainInUtah(1800, kClosed + R"(, "species": ["beech"])", R"(, "ground": {"dryness": 0.1})");
    CHECK(keysOf(tallestAround(*named, {0, 0})) == Names{"beech"});
    const Land lush = landAt(*named, std::array{dvec2(0)}, 0).front();
    CHECK(lush.dryness == 0.1F);
    CHECK(lush.sparse == 0);
    CHECK(landAt(*plainInUtah(1800, kClosed), std::array{dvec2(0)}, 0).front().sparse > 0.5);

    const auto moved = plainInUtah(100, kClosed, R"(, "region": "Redwood-Coast")");
    CHECK(tallestAround(*moved, {0, 0}).at("redwood") > 60);
    CHECK_THAT(refusalOf([] { plainInUtah(0, "", R"(, "region": "alpes")"); }).what(),
               Catch::Contains("'alps'"));
}

TEST_CASE("The climate's tree line ends made-up woods, but not those of the user's cover") {
    const std::string alps = R"("location": [10.8, 46.8], "elevation": {"level_m": 2700}, )";
    CHECK(tallestAround(*sceneOf(alps + R"("forest": {})"), {0, 0}, 500).empty());
    CHECK_FALSE(tallestAround(*sceneOf(alps + R"("forest": {"cover": {"fraction": 0.5}})"), {0, 0}).empty());
    const std::string iceland = R"("location": [-21.9, 64.1], "elevation": {"level_m": 300}, )";
    for (const std::string& place : {alps, iceland})
        CHECK(tallestAround(*sceneOf(place + R"("forest": {"species": ["oak"]})"), {0, 0}, 500).at("oak") >
              20);
    const auto nowhere = sceneOf(R"("elevation": {"level_m": 2700}, "forest": {"species": ["oak"]})");
    CHECK_FALSE(nowhere->file.forest.treeLineMetres);
}

TEST_CASE("Land cover chooses the kind of tree, and the region the species") {
    SceneFolder folder;
    folder.grid.southWest = {394'000, 4'162'000};
    folder.write("dem.tif", [](dvec2) { return 3000; });
    folder.write("classes.tif", [](dvec2 at) { return at.x < 0 ? kBroadleaves : kConifers; });
    const auto scene = folder.classed("nlcd", kDem);
    CHECK(keysOf(tallestAround(*scene, {-400, 0})) == Names{"aspen"});
    CHECK_FALSE(tallestAround(*scene, {400, 0}).contains("aspen"));
    CHECK(siteAt(*scene, {-400, 0}).species == Names{"aspen"});
}

TEST_CASE("Every class of a long legend gets the species that it names") {
    const Names species{"oak",   "beech",  "birch",  "maple", "poplar", "ash",    "lime",    "plane",
                        "alder", "willow", "cherry", "aspen", "olive",  "ginkgo", "red-oak", "fig"};
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2 at) { return std::floor((at.x + 960) / 120); });
    Names classes;
    for (const std::string& name : species)
        classes.push_back(fmt::format(R"({{"code": {}, "species": "{}"}})", classes.size(), name));
    writeFileWhole(folder / "legend.json",
                   fmt::format(R"({{"version": 1, "classes": [{}]}})", fmt::join(classes, ",")));
    const auto scene = folder.classed("legend.json");
    for (int code = 0; code < std::ssize(species); ++code)
        CHECK(keysOf(tallestAround(*scene, {120 * code - 900, 0}, 20)) == Names{species[code]});
}

TEST_CASE("A plot among land cover leaves the other woods to the region") {
    TreeFolder folder;
    folder.write("classes.tif", [](dvec2) { return kConifers; });
    const auto scene = folder.listed(
        "x,y,species,height\n500000,5100960,ginkgo,9\n500005,5100965,,9\n",
        kUtm + R"(, "landcover": {"file": "classes.tif", "legend": "nlcd"}, "region": "redwood-coast")");
    CHECK(tallestAround(*scene, {0, 0}, 20).contains("ginkgo"));
    const auto beyond = tallestAround(*scene, {500, 0});
    CHECK(beyond.contains("redwood"));
    CHECK_FALSE(beyond.contains("ginkgo"));
}

TEST_CASE("Measured canopy heights win over the region's") {
    SceneFolder folder;
    folder.grid.southWest = {394'000, 4'162'000};
    folder.write("dem.tif", [](dvec2) { return 1800; });
    folder.write("canopy.tif", [](dvec2 at) { return at.x < 0 ? 4 : 20; });
    const auto scene = sceneOf(kDem + R"(, "canopy_height": {"file": "canopy.tif"})", folder.path());
    CHECK(tallestAround(*scene, {-400, 0}).at("pinyon") == Approx(5).margin(1.5));
    CHECK(tallestAround(*scene, {400, 0}).at("pinyon") == Approx(25).margin(6));
}

TEST_CASE("Emergent trees stand clear of a rainforest, but do not outgrow their species with it") {
    SceneFolder folder;
    folder.write("dem.tif", [](dvec2) { return 100; });
    folder.write("canopy.tif", [](dvec2 at) { return at.x < 0 ? 22 : 42; });
    const auto scene =
        sceneOf(kDem + R"(, "canopy_height": {"file": "canopy.tif"}, "region": "amazon")", folder.path());
    CHECK(tallestAround(*scene, {-400, 0}).at("brazil-nut") > 1.6 * 22);
    CHECK(tallestAround(*scene, {400, 0}).at("brazil-nut") < 1.5 * 42);
}

TEST_CASE("A planet grows each place's own trees and shrubs, and bakes only those in view") {
    constexpr double kWoodySavanna = 8;
    const PlanetFolder folder;
    folder.allOf(kWoodySavanna);
    const auto earth = sceneOf(R"("surface": "sphere", "elevation": {"file": "dem.tif"},
                                  "landcover": {"file": "classes.tif", "legend": "igbp"})",
                               folder.path());
    CHECK(earth->species.size() > 64);
    const auto [lonLat, tree] = GENERATE(table<dvec2, std::string>({{{34.8, -2.4}, "umbrella-thorn"},
                                                                    {{150.3, -33.6}, "eucalyptus"},
                                                                    {{-5.9, 39.7}, "holm-oak"},
                                                                    {{-111.2, 32.3}, "saguaro"}}));
    const dvec2 ground = earth->ground->groundFromLonLat(lonLat);
    const auto found = tallestAround(*earth, ground, 300);
    CHECK(found.contains(tree));
    for (const auto& [name, metres] : found)
        CHECK(earth->regions->leaderAt(ground).treesBetween(0, 500).contains(name));
    const std::vector<vec4> shares = Placement(*earth, 1, ground).stands().canopy().shares;
    CHECK(std::ranges::count(shares, vec4(0)) > std::ssize(shares) - 10);
}

TEST_CASE("A city's inventory may hold every built-in tree") {
    const TreeFolder folder;
    std::string list = "id,x,y,species,height\n";
    std::map<std::string, std::string> expected;
    for (const std::string& name : builtInSpeciesNames()) {
        if (loadSpecies(name).kind != PlantKind::Tree) continue;
        list += fmt::format("{0},{1},0,{0},8\n", name, 10 * expected.size());
        expected[name] = name;
    }
    REQUIRE(expected.size() > 64);
    std::map<std::string, std::string> found;
    for (const auto& [id, row] : treesOf(*folder.listed(list))) found[id] = row["species"];
    CHECK(found == expected);
}

TEST_CASE("The ground has its region's colour, and snow lies only where it is cold") {
    Studio studio;
    const auto colourOf = [&](const std::string& place, const std::string& time) {
        const auto scene = sceneOf(place + R"(, "grass": [])");
        return meanColour(studio.picture(
            *scene, "target=0,0&pitch=-90&distance=300&width=32&height=32&sun=180,50&time=" + time));
    };
    const vec3 lisbon = colourOf(R"("location": [-9.1, 38.7])", "2026-01-15");
    CHECK(lisbon.g > 1.3 * lisbon.b);
    CHECK(colourOf(R"("location": [129.7, 62])", "2026-01-15").b > 4 * lisbon.b);
    const auto utah = sceneOf(R"("location": [-112.2, 37.6])");
    const vec3 desert =
        meanColour(studio.picture(*utah, "target=0,0&pitch=-90&distance=300&width=32&height=32&sun=180,50"));
    CHECK(desert.r > 1.4 * desert.g);
}

}  // namespace verdure::test
