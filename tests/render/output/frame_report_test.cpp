#include "render/output/frame_report.hpp"

#include <nlohmann/json.hpp>

#include "render/view/resolve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {

TEST_CASE("A report gives back the camera and sun, with matrices in OpenCV's convention") {
    const std::string lens = GENERATE("fov=30", "projection=orthographic&span=90");
    const auto scene = test::sceneOf(R"("location": [10, 50], "elevation": {"level_m": 200})");
    const View view =
        resolveView(*scene, test::requestOf("eye=0,0,80&heading=300&pitch=-25&roll=5&sun=140,33&" + lens));
    const Frame frame{.counters = {{"plants", 12}}};
    const auto report = nlohmann::json::parse(frameReport({*scene, view, frame, "EPSG:4326"}));

    const auto& camera = report["camera"];
    const auto position = camera["position"].get<std::array<double, 3>>();
    CHECK(glm::distance(dvec3(position[0], position[1], position[2]), dvec3(10, 50, 280)) < 1e-6);
    CHECK(camera["heading"].get<double>() == Approx(300));
    CHECK(camera["pitch"].get<double>() == Approx(-25));
    CHECK(report["sun"]["azimuth"] == 140);
    CHECK(report["counters"]["plants"] == 12);

    const dvec4 world(view.camera.unproject({100.5, 50.5}, 70), 1);
    dvec3 pixel(0);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            pixel[row] += camera["pixel_from_world"][row][column].get<double>() * world[column];
        }
    }
    CHECK(glm::distance(dvec2(pixel) / pixel.z, dvec2(100, 50)) < 1e-6);
}

}  // namespace verdure
