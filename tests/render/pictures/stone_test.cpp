// Bare stone, whose textures change their scale with the distance.
#include "render/core/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_folder.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {

TEST_CASE("Scree and rock keep their brightness as the pixels grow from a hand's width to metres") {
    const std::string stone = GENERATE("scree", "rock");
    CAPTURE(stone);
    const SceneFolder folder;
    folder.write("classes.tif", [](dvec2) { return 1; });
    writeFileWhole(folder / "legend.json",
                   fmt::format(R"({{"version": 1, "classes": [{{"code": 1, "ground": "{}"}}]}})", stone));
    const auto scene = folder.classed("legend.json");
    Studio studio;
    const auto brightnessAt = [&](int pixels) {
        return meanBrightness(studio.picture(
            *scene,
            fmt::format("target=500000,5101000&distance=400&pitch=-90&fov=30&sun=120,50&width={0}&height={0}",
                        pixels)));
    };
    const double close = brightnessAt(1024);
    for (const int pixels : {256, 128}) CHECK(brightnessAt(pixels) == Approx(close).epsilon(0.05));
}

}  // namespace verdure::test
