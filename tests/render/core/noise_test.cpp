#include "render/core/noise.hpp"

#include "render/core/hash.hpp"
#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Random numbers are uniform, and differ by seed") {
    Random random(1);
    std::array<int, 10> tenths{};
    for (int draw = 0; draw < 100'000; ++draw) ++tenths.at(static_cast<size_t>(10 * random.unit()));
    for (const int count : tenths) CHECK(count == Approx(10'000).margin(400));
    CHECK(Random(1).bits() != Random(2).bits());
    CHECK(hashOf(1, 2, 3) != hashOf(1, 3, 2));
    CHECK(unitFloat(UINT32_MAX) < 1);
}

TEST_CASE("Fractal noise has zero mean and unit deviation, near the origin and far from it") {
    const double offset = GENERATE(0.0, -1e7);
    constexpr int kSide = 150;
    dvec2 sums(0);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const double value = fbm(offset + 37.3 * dvec2(x, y), 5, {.wavelength = 50});
            sums += dvec2(value, square(value)) / square<double>(kSide);
        }
    }
    CHECK(sums.x == Approx(0).margin(0.05));
    CHECK(std::sqrt(sums.y) == Approx(1).margin(0.08));
}

TEST_CASE("Many points at once get the very noise that each gets alone") {
    // An odd count leaves some over for the loop's scalar end.
    std::vector<dvec3> solid(101);
    for (int index = 0; index < std::ssize(solid); ++index)
        solid[index] = (index - 50.0) * dvec3(12.5, -7.3, 1e5);
    const std::vector<dvec2> flat(solid.begin(), solid.end());
    const Fractal fractal{.wavelength = 50};
    const std::vector<float> flatValues = fbmOf(flat, 5, fractal, 9);
    const std::vector<float> solidValues = fbmOf(solid, 5, fractal, 9);
    for (size_t index = 0; index < solid.size(); ++index) {
        CHECK(flatValues[index] == fbm(flat[index], 5, fractal, 9));
        CHECK(solidValues[index] == fbm(solid[index], 5, fractal, 9));
    }
}

TEST_CASE("Noise repeats with its period, and not without") {
    CHECK(perlin({0.25, 0.5}, 3, {4, 8}) == perlin({-3.75, 16.5}, 3, {4, 8}));
    CHECK(perlin({0.25, 0.5}, 3) != perlin({-3.75, 16.5}, 3));
}

TEST_CASE("Noise too fine for its samples fades to its mean") {
    CHECK(fbm({3.3, 7.1}, 1, {.wavelength = 10}) != 0);
    CHECK(fbm({3.3, 7.1}, 1, {.wavelength = 10}, /*spacing=*/10) == 0);
}

}  // namespace verdure
