// Cards that compute shaders plot, as on a GPU, against cards that are drawn as triangles.
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> lakeside() {
    return sceneOf(R"("elevation": {"noise": {"high_m": 120}}, "water": {"level_m": 8},
                      "forest": {"cover": {"fraction": 0.5}, "species": ["spruce"]})");
}

Frame drawnWith(bool compute, const Scene& scene, const View& view, const PlanLimits& limits = {}) {
    const PreparedPicture picture(scene, view, kSmallPiecePixels, {}, limits);
    return Studio(DrawingPolicy{.prefersCompute = compute}).renderer().draw(picture);
}

template <typename Value, typename Differ>
double shareThatDiffers(const Grid<Value>& first, const Grid<Value>& second, Differ differ) {
    REQUIRE(first.size() == second.size());
    size_t count = 0;
    for (size_t index = 0; index < first.values().size(); ++index)
        count += differ(first.values()[index], second.values()[index]) ? 1 : 0;
    return static_cast<double>(count) / static_cast<double>(first.values().size());
}

void checkAlike(const Frame& plotted, const Frame& drawn) {
    REQUIRE(std::ranges::count(drawn.labels.classes.values(), PixelClass::Foliage) > 1000);
    CHECK(shareThatDiffers(plotted.labels.classes, drawn.labels.classes, std::not_equal_to()) < 0.002);
    CHECK(shareThatDiffers(plotted.image, drawn.image, [](u8vec4 first, u8vec4 second) {
              return glm::any(glm::greaterThan(glm::abs(ivec4(first) - ivec4(second)), ivec4(6)));
          }) < 0.01);
}

}  // namespace

TEST_CASE("Plotted cards and splats give the picture, shadows, reflections and labels that triangles give") {
    const std::string camera =
        GENERATE("target=0,150,10&distance=300&pitch=-4&fov=16",
                 "target=0,-500&distance=120&pitch=-35&fov=20&quality=high&wind_speed=9",
                 "target=0,-500&span=300&pitch=-90&projection=orthographic");
    CAPTURE(camera);
    const auto scene = lakeside();
    const View view = viewOf(*scene, camera + "&width=200&height=120&layers=color,class");
    checkAlike(drawnWith(true, *scene, view), drawnWith(false, *scene, view));
}

TEST_CASE("Plotted cards are right where they fill the picture and pass behind the eye") {
    const auto scene = sceneOf(R"("forest": {"cover": {"fraction": 0.9}, "species": ["spruce"]})");
    const View view = viewOf(*scene, "eye=0,0,8&pitch=20&fov=100&width=200&height=120&layers=color,class");
    const Frame drawn = drawnWith(false, *scene, view, {.meshes = 0});
    REQUIRE(drawn.counters.at("plants_as_meshes") == 0);
    checkAlike(drawnWith(true, *scene, view, {.meshes = 0}), drawn);
}

}  // namespace verdure::test
