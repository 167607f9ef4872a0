// The woods that Verdure makes up where a scene has no map of them.
#include "render/terrain/cover_field.hpp"
#include "render/terrain/lattice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {
namespace {

struct Woods {
    double cover = 0;
    int edges = 0;  ///< How often one point is wooded and the next is not.
};

Woods woodsOn(float slope, double spacingMetres) {
    const auto scene = sceneOf(
        R"("forest": {"cover": {"noise": {"fraction": 0.8, "wooded_share": 0.6}}, "species": ["spruce"]})");
    const std::vector<dvec2> points = latticePoints({dvec2(-6000), dvec2(6000)}, 600);
    const std::vector<float> cover =
        treeCover(*scene, {points, std::vector(points.size(), 0.0F),
                           std::vector(points.size(), vec2(slope, 0)), spacingMetres});
    Woods woods;
    for (size_t index = 1; index < cover.size(); ++index) {
        woods.cover += cover[index] / static_cast<double>(cover.size());
        woods.edges += (cover[index] > 0.4F) == (cover[index - 1] > 0.4F) ? 0 : 1;
    }
    return woods;
}

}  // namespace

TEST_CASE("Woods fray into groves on a slope, and keep their share of the land from near and far") {
    const Woods level = woodsOn(0, 4);
    const Woods sloping = woodsOn(0.5F, 4);
    CHECK(sloping.edges > 1.5 * level.edges);
    CHECK(sloping.cover == Approx(level.cover).epsilon(0.05));
    CHECK(woodsOn(0.5F, 100).cover == Approx(sloping.cover).epsilon(0.05));
}

}  // namespace verdure::test
