#include "render/output/alteration.hpp"

#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/edited_scenes.hpp"
#include "tests/support/scene_folder.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

/// A box in metres from a folder's centre, as a GeoJSON polygon.
std::string boxIn(const SceneFolder& folder, dvec2 southWest, dvec2 northEast) {
    const dvec2 low = folder.grid.bounds().centre() + southWest;
    const dvec2 high = folder.grid.bounds().centre() + northEast;
    return fmt::format(R"({{"type":"Polygon","coordinates":[[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}]]]}})",
                       low.x, low.y, high.x, high.y);
}

std::string clearing(const SceneFolder& folder, dvec2 southWest, dvec2 northEast) {
    return R"({"op": "clear", "geometry": )" + boxIn(folder, southWest, northEast) + "}";
}

/// The camera is south of the centre, and looks north.
std::string cameraIn(const SceneFolder& folder, double southMetres, double altitudeMetres) {
    const dvec2 centre = folder.grid.bounds().centre();
    return fmt::format("eye={},{},{}&eye_above=sea&target={},{}&width=240&height=160&quality=draft", centre.x,
                       centre.y - southMetres, altitudeMetres, centre.x, centre.y);
}

OrderedJson alterationOf(Studio& studio, const Scene& scene, const std::string& query) {
    const View view = viewOf(scene, query + "&layers=instance");
    return alterationJson({scene, view, studio.frame(scene, view)});
}

}  // namespace

TEST_CASE(
    "A block on a bare slope that faces the camera alters its share of the picture, and of a landform") {
    SceneFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return 1000 + 0.5 * at.y; });
    const auto scene =
        edited(sceneOf(kDem + R"(, "grass": [])", folder.path()), clearing(folder, {-50, -40}, {50, 40}));
    // The camera looks along the slope's normal from 600 m, so the slope has one scale all over the picture.
    const std::string camera = cameraIn(folder, 600 / std::sqrt(5), 1000 + 1200 / std::sqrt(5));
    const double heightMetres = 2 * 600 * std::tan(glm::radians(22.5));
    const double blockSquareMetres = 100 * 80 * std::sqrt(1.25);
    Studio studio;
    const OrderedJson whole = alterationOf(studio, *scene, camera);
    CHECK(whole["percent"].get<double>() ==
          Approx(100 * blockSquareMetres / (1.5 * square(heightMetres))).epsilon(0.04));
    CHECK(whole["by_edit"]["1"] == whole["percent"]);
    CHECK(alterationOf(studio, *inYear(scene, 2080), camera)["percent"] == 0);
    const OrderedJson half =
        alterationOf(studio, *scene, camera + "&landform=" + boxIn(folder, {0, -80}, {200, 80}));
    CHECK(half["percent"].get<double>() == Approx(12.5).epsilon(0.06));
}

TEST_CASE("A block behind a ridge alters nothing, and one in front counts until it has greened up") {
    SceneFolder folder;
    folder.write("dem.tif", [](dvec2 at) { return 1200 - 0.45 * std::abs(at.y); });
    const auto scene = edited(
        sceneOf(kDem + R"(, "forest": {"cover": {"fraction": 0.8}, "species": ["spruce"]})", folder.path()),
        clearing(folder, {-100, 60}, {100, 250}) + "," + clearing(folder, {-100, -250}, {100, -60}));
    const std::string camera = cameraIn(folder, 900, 1100);
    Studio studio;
    const OrderedJson fresh = alterationOf(studio, *scene, camera);
    CHECK(fresh["by_edit"]["1"] == 0);
    CHECK(fresh["by_edit"]["2"] > 3);
    CHECK(alterationOf(studio, *inYear(scene, 2033), camera)["percent"] > 3);
    CHECK(alterationOf(studio, *inYear(scene, 2056), camera)["percent"] == 0);
    CHECK(alterationOf(studio, *inYear(scene, 2020), camera)["percent"] == 0);

    const std::string light =
        R"({"op": "thin", "keep": 0.9, "geometry": )" + boxIn(folder, {-400, -400}, {400, 0}) + "}";
    CHECK(alterationOf(studio, *edited(scene, light), camera)["by_edit"]["3"] == 0);

    const Labels labels = studio.frame(*scene, viewOf(*scene, camera + "&layer=edit")).labels;
    CHECK(std::ranges::count(labels.edits.values(), 2U) ==
          Approx(fresh["percent"].get<double>() / 100 * fresh["land_pixels"].get<double>()).margin(2));
}

TEST_CASE("Before an edit's year no byte of a picture changes, and in that year the picture does") {
    const auto scene = sceneOf(R"("forest": {"cover": {"fraction": 0.7}, "species": ["spruce"]})");
    const auto planned = edited(scene, R"({"op": "clear", "at": [0, 0], "radius": 40, "year": 2040},
        {"op": "road", "year": 2040, "geometry": {"type": "LineString", "coordinates": [[-90, -30], [90, 0]]}})");
    const std::string view = "target=0,0&distance=150&pitch=-50&width=96&height=64&quality=draft";
    Studio studio;
    const auto pictureOf = [&](const std::shared_ptr<const Scene>& which, int year) {
        return studio.picture(*inYear(which, year), view);
    };
    CHECK(meanDifference(pictureOf(planned, 2040), pictureOf(scene, 2040)) > 5);
    CHECK((pictureOf(planned, 2039) == pictureOf(scene, 2039)));
    CHECK((pictureOf(planned, 2026) == studio.picture(*scene, view)));
    CHECK(meanDifference(pictureOf(scene, 2039), pictureOf(scene, 2026)) > 1);
}

TEST_CASE("A young stand looks the same whether edits or a map of stands made it") {
    SceneFolder folder;
    folder.write("dem.tif", [](dvec2 /*at*/) { return 500; });
    const std::string block = boxIn(folder, {-300, -300}, {300, 300});
    std::ofstream(folder / "stands.geojson") << fmt::format(
        R"({{"type": "FeatureCollection", "crs": {{"type": "name", "properties": {{"name": "EPSG:32612"}}}}, "features": [
            {{"type": "Feature", "properties": {{"species": "spruce", "height": 4, "per_hectare": 1200}}, "geometry": {}}}]}})",
        block);
    const std::string wood = kDem + R"(, "forest": {"cover": {"fraction": 0.8}, "species": ["spruce"]})";
    const auto mapped = sceneOf(wood + R"(, "stands": {"file": "stands.geojson"})", folder.path());
    const auto planted =
        edited(sceneOf(wood, folder.path()),
               fmt::format(R"({{"op": "clear", "geometry": {0}}}, {{"op": "paint", "geometry": {0},
                                                "species": "spruce", "height": 4, "per_hectare": 1200}})",
                           block));
    Studio studio;
    const std::string camera = cameraIn(folder, 100, 680);
    const vec3 ratio =
        meanColour(studio.picture(*planted, camera)) / meanColour(studio.picture(*mapped, camera));
    for (int channel = 0; channel < 3; ++channel) CHECK(ratio[channel] == Approx(1).epsilon(0.06));
}

}  // namespace verdure::test
