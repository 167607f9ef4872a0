#include "render/view/subject.hpp"
#include "tests/render/species/panel.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {

TEST_CASE("A model with too many vertices for indices of 16 bits is drawn whole") {
    // The panel is made of squares that share no vertices, and it has 80,000 of those.
    constexpr int kSquaresPerMetre = 100;
    std::string model = "mtllib panel.mtl\nusemtl leaf\nvt 0.1 0.1\nvt 0.2 0.1\nvt 0.2 0.2\nvt 0.1 0.2\n";
    for (int square = 0; square < 2 * kSquaresPerMetre * kSquaresPerMetre; ++square) {
        const ivec2 place(square % kSquaresPerMetre - kSquaresPerMetre / 2, square / kSquaresPerMetre);
        for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)}) {
            const vec2 metres = vec2(place + corner) / float{kSquaresPerMetre};
            model += fmt::format("v {} {} 0\n", metres.x, metres.y);
        }
        model += "f -4/1 -3/2 -2/3 -1/4\n";
    }
    const Panel panel;
    panel.write("fine.obj", model);
    const auto pictureOf = [&](const std::string& name) {
        const Subject subject = subjectNamed(panel.pathOf(name));
        return Studio().picture(
            *subject.stage(subject.scene, {}),
            "target=0,0,1&heading=0&pitch=0&distance=3&fov=45&width=1024&height=1024&layer="
            "cover");
    };
    // The picture is large enough for the finest mesh level.
    const Image plain = pictureOf("panel.obj");
    REQUIRE(meanCover(plain) > 0.25);
    CHECK(meanDifference(pictureOf("fine.obj"), plain) < 0.5);
}

}  // namespace verdure::test
