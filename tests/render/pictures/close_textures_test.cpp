#include "render/tasks/passes.hpp"
#include "render/view/subject.hpp"
#include "tests/render/species/panel.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studio.hpp"

namespace verdure {
namespace {

/// Upright stripes of red and green, a texel wide, over the upper right quarter. The rest is blue.
std::string stripesOf(int sideTexels) {
    Image image(ivec2(sideTexels), u8vec4(0, 0, 200, 255));
    for (int y = 0; y < sideTexels / 2; ++y) {
        for (int x = sideTexels / 2; x < sideTexels; ++x)
            image.at(x, y) = x % 2 == 0 ? test::kRed : test::kGreen;
    }
    return encodePng(image);
}

Footprint footprintOf(const Scene& scene, std::string_view query) {
    return PreparedPicture(scene, test::viewOf(scene, query), {256, 256}).footprint();
}

}  // namespace

TEST_CASE(
    "A close view shows each texel of a model's large texture, and only then does the device hold them") {
    const int sideTexels = GENERATE(1024, 2048);
    const test::Panel panel;
    panel.write("leaf picture.png", stripesOf(sideTexels));
    const Subject subject = subjectNamed(panel.pathOf("panel.obj"));
    const auto posed = subject.stage(subject.scene, {});

    // The picture spans 1/64 of the panel, in the middle of the striped quarter.
    const std::string close =
        "target=0.25,0,1.5&heading=0&pitch=0&distance=0.8953&fov=1&width=128&height=128";
    const Image picture = test::Studio().picture(*posed, close);
    int changes = 0;
    const auto isRed = [&](int x) { return picture.at(x, 64).r > picture.at(x, 64).g; };
    for (int x = 1; x < picture.width(); ++x) changes += isRed(x) != isRed(x - 1) ? 1 : 0;
    CHECK(changes == Approx(sideTexels / 64).margin(1));

    const Footprint near = footprintOf(*posed, close);
    const Footprint far =
        footprintOf(*posed, "target=0,0,1&heading=0&pitch=0&distance=30&fov=30&width=128&height=128");
    CHECK(far.materials <= 1);
    Footprint plain = near;
    plain.materials = 1;
    CHECK(deviceBytesOf(near, {}) - deviceBytesOf(plain, {}) >= 9 * square(static_cast<size_t>(sideTexels)));
}

}  // namespace verdure
