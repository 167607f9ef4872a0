#include "render/core/image.hpp"

#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("sRGB codes survive the way to linear light and back") {
    for (int code = 0; code < 256; ++code) REQUIRE(srgbFromLinear(linearFromSrgb(uint8_t(code))) == code);
    CHECK(srgbFromLinear(0.18F) == 118);  // Middle grey.
    CHECK(srgbFromLinear(-1.0F) == 0);
    CHECK(srgbFromLinear(9.0F) == 255);
}

TEST_CASE("A grid interpolates between its values and extends its edges") {
    Grid<float> grid({2, 2});
    grid.values() = {0, 10, 20, 30};
    CHECK(grid.bilinear({0.5, 0.25}) == Approx(10));
    CHECK(grid.bilinear({-3, 8}) == Approx(20));
}

}  // namespace verdure
