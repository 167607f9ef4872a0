#include "render/inventory/stand_table.hpp"
#include "render/terrain/stand_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure {
namespace {

using test::numberIn, test::plantRowsOf, test::PlantRows;

/// The centre of the folder's grid.
constexpr dvec2 kCentre{500'000, 5'100'960};

std::string boxAround(dvec2 offset, double reach) {
    const dvec2 at = kCentre + offset;
    return fmt::format("bbox={},{},{},{}", at.x - reach, at.y - reach, at.x + reach, at.y + reach);
}

double meanOf(const PlantRows& rows, const char* field) {
    double sum = 0;
    for (const OrderedJson& row : rows) sum += numberIn(row, field);
    return sum / static_cast<double>(rows.size());
}

double shareWith(const PlantRows& rows, const char* field, const char* value) {
    const auto count =
        std::ranges::count_if(rows, [&](const OrderedJson& row) { return row[field] == value; });
    return static_cast<double>(count) / static_cast<double>(rows.size());
}

/// 21 by 21 trees, 8 m apart.
std::string orchard() {
    std::string text = "species,x,y,height,crown_diameter\n";
    for (int y = -80; y <= 80; y += 8) {
        for (int x = -80; x <= 80; x += 8)
            text += fmt::format("birch,{},{},12,8\n", kCentre.x + x + 1, kCentre.y + y + 1);
    }
    return text;
}

std::string ringAround(dvec2 offset, double reach) {
    const Box2 box = Box2{kCentre + offset, kCentre + offset}.grown(reach);
    return fmt::format("[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}],[{0},{1}]]", box.min.x, box.min.y, box.max.x,
                       box.max.y);
}

}  // namespace

TEST_CASE("Listed trees replace generated ones where the list applies", "[inventory]") {
    const test::TreeFolder folder;
    folder.write("dem.tif", [](dvec2) { return 100; });
    const auto wooded = folder.listed(
        orchard(), test::kDem + R"(, "forest": {"cover": {"fraction": 0.7}, "species": ["pine"]})");
    const PlantRows inside = plantRowsOf(*wooded, boxAround({1, 1}, 81));
    CHECK(inside.size() == 441);
    CHECK(plantRowsOf(*wooded, boxAround({1, 1}, 81) + "&seed=7") == inside);
    CHECK(plantRowsOf(*wooded, boxAround({130, 0}, 40)).size() > 100);
    CHECK(plantRowsOf(*folder.listed(orchard(), test::kDem)).size() == 441);
}

TEST_CASE("Listed crowns are in the stand's fields at every scale", "[inventory]") {
    const test::TreeFolder folder;
    folder.write("dem.tif", [](dvec2) { return 100; });
    const auto scene = folder.listed(orchard(), test::kDem + R"(, "scenery": false)");
    const float cover = coverOfCrowns(crownSquareMetres({12, 8, 0}) / 64);
    for (const double spacing : {1, 8, 16, 64}) {
        CAPTURE(spacing);
        const auto standsAt = [&](dvec2 at) {
            return sampleStands(*scene, sampleGround(*scene, {at, at + 4 * spacing}, 4));
        };
        const StandLattice stands = standsAt({0, 0});
        CHECK(stands.shelter.at(0, 0) == Approx(cover).margin(0.05));
        CHECK(stands.vigour.at(0, 0) * meanStandHeightMetres(*scene) == Approx(12).margin(0.1));
        CHECK(stands.cover.at(0, 0) > 0.4);
        CHECK(stands.generated.at(0, 0) == 0);
        CHECK(standsAt({256, 0}).shelter.at(0, 0) == 0);
    }
}

TEST_CASE("A fine canopy gives each tree once, with its crown", "[inventory]") {
    test::TreeFolder folder;
    folder.grid = {.southWest = kCentre - dvec2(150, 20), .cellSize = 0.5, .cells = {600, 80}};
    // The last stands where two blocks of the search meet.
    const std::vector<dvec3> tops{
        {-50.25, 5.25, 20}, {-43.25, 5.25, 14}, {0.25, -9.75, 5}, {105.75, 0.25, 25}};
    std::vector<double> squareMetres(tops.size(), 0);
    folder.write("chm.tif", [&](dvec2 at) {
        double height = 0;
        for (size_t index = 0; index < tops.size(); ++index) {
            const dvec3 top = tops[index];
            const double out = glm::distance(at, dvec2(top)) / (0.2 * top.z);
            if (out >= 1) continue;
            height = top.z * (1 - 0.5 * out);
            squareMetres[index] += 0.25;
        }
        return height;
    });
    PlantRows trees = plantRowsOf(*test::sceneOf(R"("canopy_height": {"file": "chm.tif"})", folder.path()));
    std::ranges::sort(trees, {}, [](const OrderedJson& row) { return numberIn(row, "x"); });
    REQUIRE(trees.size() == tops.size());
    for (size_t index = 0; index < tops.size(); ++index) {
        CHECK(dvec2(numberIn(trees[index], "x"), numberIn(trees[index], "y")) ==
              kCentre + dvec2(tops[index]));
        CHECK(numberIn(trees[index], "height_m") == tops[index].z);
        const double filled = kCrownFill * kPi / 4 * square(numberIn(trees[index], "crown_diameter_m"));
        CHECK(filled == Approx(squareMetres[index]).epsilon(0.01));
    }
}

TEST_CASE("A coarse canopy gives stand heights", "[inventory]") {
    const test::TreeFolder folder;
    folder.write("chm.tif", [](dvec2 at) { return at.y < 0 ? 0 : (at.x < 0 ? 120 : 450); });
    const auto open = [&](const char* unit) {
        return test::sceneOf(
            fmt::format(R"("canopy_height": {{"file": "chm.tif"{}}}, "forest": {{"species": ["oak"]}})",
                        unit),
            folder.path());
    };
    CHECK_THROWS_WITH(open(""), mentions("--canopy-unit dm"));
    const auto scene = open(R"(, "unit": "dm")");
    const auto canopyHeight = [&](dvec2 offset) {
        PlantRows trees = plantRowsOf(*scene, boxAround(offset, 100));
        std::ranges::sort(trees, {}, [](const OrderedJson& row) { return -numberIn(row, "height_m"); });
        trees.resize(trees.size() / 2);
        return meanOf(trees, "height_m");
    };
    CHECK(canopyHeight({-300, 300}) == Approx(12).margin(1));
    CHECK(canopyHeight({300, 300}) == Approx(45).margin(4));
    CHECK(plantRowsOf(*scene, boxAround({0, -105}, 100)).empty());
}

TEST_CASE("A mapped stand has its mix, height and density, and its holes have no trees", "[inventory]") {
    const test::TreeFolder folder;
    writeFileWhole(folder / "stands.geojson",
                   fmt::format(R"({{"type": "FeatureCollection", "features": [
        {{"type": "Feature", "properties": {{"Species": "spruce 70%, Betula 30%", "H": 14, "N": 900}},
          "geometry": {{"type": "Polygon", "coordinates": [{}, {}]}}}},
        {{"type": "Feature", "properties": {{"Species": "oak", "H": null, "N": 50}},
          "geometry": {{"type": "Polygon", "coordinates": [{}]}}}}]}})",
                               ringAround({0, 0}, 100), ringAround({0, 0}, 50), ringAround({300, 0}, 100)));
    const auto scene = test::sceneOf(
        test::kUtm + R"(, "stands": {"file": "stands.geojson", "columns": {"per_hectare": "N"}})",
        folder.path());
    const PlantRows young = plantRowsOf(*scene, boxAround({0, 0}, 190));
    CHECK(static_cast<double>(young.size()) / 2700 == Approx(1).margin(0.05));
    CHECK(meanOf(young, "height_m") == Approx(14).margin(0.3));
    CHECK(shareWith(young, "species", "spruce") == Approx(0.7).margin(0.04));
    CHECK(plantRowsOf(*scene, boxAround({0, 0}, 49.9)).empty());
    CHECK(static_cast<double>(plantRowsOf(*scene, boxAround({300, 0}, 101)).size()) / 200 ==
          Approx(1).margin(0.15));
}

TEST_CASE("Mixes are read as foresters write them", "[inventory]") {
    const auto read = [](std::string_view text) {
        std::string all;
        for (const auto& [name, share] : parseMix(text)) all += fmt::format("{}={} ", name, share);
        return all;
    };
    CHECK(read("DF60WH40") == "DF=60 WH=40 ");
    CHECK(read("60% red oak + 40% pine") == "red oak=60 pine=40 ");
    CHECK(read("Picea abies:0,7; fir:0.3") == "Picea abies=0.7 fir=0.3 ");
    CHECK(read("oak/douglas-fir") == "oak=1 douglas-fir=1 ");
    CHECK(read("oak 60, pine").empty());
}

}  // namespace verdure
