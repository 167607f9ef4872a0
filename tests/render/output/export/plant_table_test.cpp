#include "render/output/export/plant_table.hpp"

#include <set>
#include <sstream>

#include "render/output/export/plant_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {
namespace {

std::set<std::string> rowsOf(const Scene& scene, std::string_view query, size_t maxRows = 100'000) {
    std::istringstream csv(tableFile(
        scene, plantTable(scene, parsePlantQuery(test::argumentsOf(query)), maxRows), PlantFormat::Csv));
    std::string line;
    std::getline(csv, line);
    REQUIRE(line.starts_with(
        "id,source_id,species,source_species,status,x,y,z,height_m,crown_diameter_m,dbh_cm"));
    std::set<std::string> rows;
    while (std::getline(csv, line)) rows.insert(line);
    return rows;
}

}  // namespace

TEST_CASE("A placed tree is listed where it stands, in the CRS asked for") {
    const auto scene = test::sceneOf(R"("location": [10, 50], "elevation": {"level_m": 200},
                                        "plants": [{"species": "oak", "at": [0, 0], "height_m": 18}])");
    const std::set<std::string> rows = rowsOf(*scene, "bbox=9.99,49.99,10.01,50.01&crs=EPSG:4326");
    REQUIRE(rows.size() == 1);
    CHECK_THAT(*rows.begin(), mentions(",oak,,live,10.00000000,50.00000000,200.000,18.00,"));
    CHECK(rowsOf(*scene, "bbox=1,1,50,50").empty());
}

TEST_CASE("A forest's table") {
    const auto scene =
        test::sceneOf(R"("size_m": 1000, "forest": {"cover": {"fraction": 0.6}, "species": ["pine"]})");
    const std::set<std::string> whole = rowsOf(*scene, "bbox=-50,-50,50,50");
    REQUIRE(whole.size() > 100);

    SECTION("is the sum of its parts") {
        std::set<std::string> parts = rowsOf(*scene, "bbox=-50,-50,13,50");
        std::set<std::string> east = rowsOf(*scene, "bbox=13,-50,50,50");
        parts.merge(east);
        CHECK(east.empty());
        CHECK(parts == whole);
    }
    SECTION("follows the seed") {
        CHECK(rowsOf(*scene, "bbox=-50,-50,50,50&seed=2") != whole);
    }
    SECTION("is refused, not cut, over the limit") {
        CHECK(rowsOf(*scene, "bbox=-50,-50,50,50", whole.size()) == whole);
        CHECK_THROWS_WITH(rowsOf(*scene, "bbox=-50,-50,50,50", whole.size() - 1), mentions("smaller box"));
    }
    SECTION("ends with the scene") {
        CHECK(rowsOf(*scene, "bbox=600,0,700,100").empty());
        CHECK_THROWS_WITH(rowsOf(*scene, "bbox=1e6,0,2e6,1"), mentions("bbox: ") && mentions("far outside"));
    }
}

TEST_CASE("A table that is sampled first is refused only if it is over the limit, and then before any row") {
    const auto scene = test::sceneOf(
        R"("size_m": 2500, "forest": {"cover": {"noise": {"fraction": 0.2}}, "species": ["pine"]})");
    size_t rows = 0;
    const auto count = [&](size_t maxRows) {
        rows = 0;
        forEachPlantRow(*scene, {}, maxRows, [&](const PlantRow& /*row*/) { ++rows; });
        return rows;
    };
    const size_t all = count(1'000'000);
    CHECK(count(all) == all);
    CHECK_THROWS_WITH(count(all - 1), mentions("smaller box"));
    CHECK(rows == 0);
}

TEST_CASE("GeoJSON is in longitude and latitude, whatever the scene's CRS") {
    const auto scene = test::sceneOf(R"("location": [10, 50],
                                        "plants": [{"species": "oak", "at": [0, 0], "height_m": 18}])");
    const OrderedJson features =
        OrderedJson::parse(tableFile(*scene, plantTable(*scene, {}, 9), PlantFormat::GeoJson))["features"];
    REQUIRE(features.size() == 1);
    CHECK(features[0]["geometry"]["coordinates"] == OrderedJson{10.0, 50.0});
    CHECK(features[0]["properties"]["species"] == "oak");
    CHECK(features[0]["properties"]["height_m"] == 18.0);
}

TEST_CASE("Users' text stays text in CSV") {
    CHECK(csvText("oak") == "oak");
    CHECK(csvText("oak, \"old\"") == R"("oak, ""old""")");
    CHECK(csvText("=1+1") == R"("'=1+1")");
}

}  // namespace verdure
