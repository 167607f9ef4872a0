#include "render/view/resolve.hpp"

#include "render/terrain/height_field.hpp"
#include "render/view/scouting.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {
namespace {

const Scene& plateau() {
    static const auto kScene = test::sceneOf(R"(
        "elevation": {"level_m": 100},
        "defaults": {"wind_speed": 4, "time": "2026-07-01T09:00"},
        "views": {"orbit": {"target": [0, 0], "distance": 200, "heading": 90, "pitch": -30, "fov": 20},
                  "lit": {"eye": [0, -50], "target": [0, 0, 1.7], "sun": [10, 20], "wind_speed": 9}},
        "default_view": "orbit")");
    return *kScene;
}

View viewOf(std::string_view query, const Scene& scene = plateau()) {
    return resolveView(scene, test::requestOf(query));
}

bool isAt(const dvec3& point, const dvec3& expected) {
    UNSCOPED_INFO(point.x << ", " << point.y << ", " << point.z);
    return glm::distance(point, expected) < 0.002;  // True north turns a little from eye to target.
}

/// Rises to the east at 45 degrees, 250 km west of its UTM zone's meridian.
struct Slope {
    Slope() {
        test::writeGeoTiff(folder / "dem.tif", {.southWest = {250'000, 5'100'000}},
                           [](dvec2 at) { return at.x - 250'000; });
        scene = test::sceneOf(R"("elevation": {"file": "dem.tif"})", folder.path());
    }
    test::TemporaryFolder folder;
    std::shared_ptr<const Scene> scene;
};

}  // namespace

TEST_CASE("The three forms of a camera agree") {
    const Camera camera =
        viewOf(GENERATE("eye=-100,0,100&target=0,0", "eye=-100,0,200&eye_above=sea&target=0,0",
                        "eye=-100,0,100&heading=90&pitch=-45",
                        "target=0,0,100&target_above=sea&distance=141.4214&heading=90&pitch=-45"))
            .camera;
    CHECK(isAt(camera.eye, {-100, 0, 200}));
    CHECK(isAt(camera.forward, glm::normalize(dvec3(1, 0, -1))));
    CHECK(isAt(camera.right, {0, -1, 0}));
    CHECK(isAt(camera.unproject({640, 360}, 141.4214), {0, 0, 100}));
}

TEST_CASE("An eye alone stands and looks north; a target alone is seen from above") {
    CHECK(isAt(viewOf("eye=5,6").camera.eye, {5, 6, 101.7}));
    CHECK(isAt(viewOf("eye=0,0").camera.forward, {0, 1, 0}));
    CHECK(viewOf("target=0,0").camera.forward.z == Approx(-0.5));
    CHECK(isAt(viewOf("eye=0,0&roll=90").camera.up, {1, 0, 0}));
    CHECK(isAt(viewOf("eye=0,0,50&target=0,0").camera.up, {0, 1, 0}));
}

TEST_CASE("Lenses and spans give their scale") {
    CHECK(viewOf("eye=0,0&fov=90").camera.pixelScale == Approx(360));
    CHECK(viewOf("eye=0,0&hfov=90").camera.pixelScale == Approx(640));
    CHECK(viewOf("eye=0,0&focal_length=36&width=500").camera.pixelScale == Approx(500));
    const Camera map = viewOf("target=0,0&pitch=-90&projection=orthographic&span=128").camera;
    CHECK(isAt(dvec3(dvec2(map.project({10, 20, 130})), 0), {740, 160, 0}));
    CHECK(map.eye.z > 200);
}

TEST_CASE("A request overrides a saved view, which overrides the scene's defaults") {
    CHECK(viewOf("").camera.eye.z == Approx(200));
    CHECK(viewOf("").wind.speedMetresPerSecond == 4);
    CHECK(viewOf("view=lit").wind.speedMetresPerSecond == 9);
    CHECK(viewOf("view=lit&wind_speed=0").wind.speedMetresPerSecond == 0);
    CHECK(viewOf("view=lit").sun.elevationDegrees == 20);
    CHECK(viewOf("view=lit&time=12:00").sun.elevationDegrees > 60);
    CHECK(isAt(viewOf("heading=0&distance=20").camera.eye, {0, -17.3205, 110}));
    CHECK(viewOf("hfov=90").camera.pixelScale == Approx(640));
    CHECK(isAt(viewOf("view=lit&heading=90").camera.eye, {0, -50, 101.7}));
    CHECK(isAt(viewOf("view=lit&heading=90").camera.forward, {1, 0, 0}));
    CHECK(isAt(viewOf("view=orbit&eye=0,10,10").camera.forward, glm::normalize(dvec3(0, -1, -1))));
}

TEST_CASE("Wind blows from its direction, and a season overrides the date") {
    CHECK(isAt({viewOf("wind_direction=0").wind.downwind, 0}, {0, -1, 0}));
    CHECK(viewOf("time=2026-01-15").season.leafless == 1);
    CHECK(viewOf("time=2026-01-15&season=summer").season.leafless == 0);
}

TEST_CASE("Headings are from true north, but a map has its grid's north up") {
    const Slope slope;
    const auto gridBearingOfUp = [&](const std::string& more) {
        const Camera camera =
            viewOf("target=251000,5101000&projection=orthographic&span=500&pitch=-90" + more, *slope.scene)
                .camera;
        const auto& toGrid = *slope.scene->crsFromGround;
        const dvec2 step = toGrid(dvec2(camera.eye + camera.up)) - toGrid(dvec2(camera.eye));
        return glm::degrees(std::atan2(step.x, step.y));
    };
    const dvec2 lonLat = slope.scene->ground->centreLonLat();
    const double convergenceDegrees = (-111 - lonLat.x) * std::sin(glm::radians(lonLat.y));
    CHECK(gridBearingOfUp("") == Approx(0).margin(0.001));
    CHECK(gridBearingOfUp("&heading=0") == Approx(convergenceDegrees).margin(0.01));
}

TEST_CASE("An eye inside a hill rises, unless its pitch was asked for") {
    const Slope slope;
    const std::string fromUphill = "target=250500,5101000&heading=270&distance=500";
    const Camera risen = viewOf(fromUphill, *slope.scene).camera;
    CHECK(risen.eye.z > groundHeight(*slope.scene, risen.eye) + 30);
    CHECK_THROWS_WITH(viewOf(fromUphill + "&pitch=-10", *slope.scene), mentions("under the ground"));
    CHECK_THROWS_WITH(viewOf("eye=-114.2,46.01", *slope.scene), mentions("add crs=EPSG:4326"));
    CHECK_THROWS_WITH(viewOf("eye=0,0", *slope.scene), mentions("far outside") && !mentions("add crs"));
}

TEST_CASE("With no camera named, the view is of the scene, from above the ground") {
    const Slope slope;
    const bool scouted = GENERATE(false, true);
    const Camera camera = resolveView(*slope.scene, scouted ? scoutView(*slope.scene) : Request{}).camera;
    CHECK(camera.eye.z > groundHeight(*slope.scene, camera.eye) + 20);
    double rangeMetres = 0;
    const auto ahead = [&] { return camera.eye + rangeMetres * camera.forward; };
    while (rangeMetres < 1e4 && ahead().z > groundHeight(*slope.scene, ahead())) rangeMetres += 10;
    CHECK(slope.scene->boundsGround.contains(ahead()));
}

TEST_CASE("What a scene or the limits rule out is blamed on its parameter") {
    const auto [query, parameter] = GENERATE(table<std::string, std::string>({
        {"view=orbti", "view"},
        {"eye=0,0,50&eye_above=sea", "eye"},
        {"eye=1e7,0", "eye"},
        {"target=0,-1e300", "target"},
        {"eye=0,0,0&target=0,0", "target"},
        {"span=100", "span"},
        {"height=8193", "height"},
        {"width=8000&height=7000", "width"},
    }));
    CHECK(test::refusalOf([text = query] { viewOf(text); }).parameter() == parameter);
}

}  // namespace verdure
