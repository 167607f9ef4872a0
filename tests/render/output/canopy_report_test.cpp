#include "render/output/canopy_report.hpp"

#include <nlohmann/json.hpp>
#include <random>

#include "render/view/resolve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {
namespace {

/// `classAt` is given each pixel's angle from the zenith, in radians.
template <typename ClassAt>
nlohmann::ordered_json canopyOf(int fovDegrees, ClassAt classAt) {
    constexpr int kSide = 600;
    const View view = resolveView(
        *sceneOf(R"("size_m": 500)"),
        requestOf("eye=0,0&pitch=90&projection=fisheye&width=600&fov=" + std::to_string(fovDegrees)));
    Grid<PixelClass> classes(ivec2{kSide});
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x)
            classes.at(x, y) =
                classAt(glm::radians(fovDegrees * glm::length((dvec2(x, y) + 0.5) / 600.0 - 0.5)));
    }
    return canopyJson(view, classes);
}

}  // namespace

TEST_CASE("Leaves that are scattered at random give back their leaf area") {
    constexpr double kLeafArea = 3;
    // This is Beer's law, for leaves that face every way alike.
    const auto gapAt = [&](double zenith) { return std::exp(-0.5 * kLeafArea / std::cos(zenith)); };
    std::mt19937 random(1);
    const auto canopy = canopyOf(GENERATE(120, 180, 220), [&](double zenith) {
        return std::generate_canonical<double, 32>(random) < gapAt(zenith) ? PixelClass::Sky
                                                                           : PixelClass::Foliage;
    });
    CHECK(canopy["effective_lai"].get<double>() == Approx(kLeafArea).epsilon(0.02));
    REQUIRE(canopy["gap_fraction"].size() == 7);
    CHECK(canopy["gap_fraction"][4].get<double>() == Approx(gapAt(kPi / 4)).margin(0.005));
}

TEST_CASE("Openness is a share of the sky's solid angle, and bare hills are no leaf area") {
    const auto pit =
        canopyOf(180, [](double zenith) { return zenith < kPi / 3 ? PixelClass::Sky : PixelClass::Ground; });
    CHECK(pit["openness"].get<double>() == Approx(0.5).margin(0.002));
    CHECK(pit["gap_fraction"][5] == 1);
    CHECK(pit["gap_fraction"][6].is_null());
    CHECK(pit["effective_lai"] == 0);

    const auto shut = canopyOf(180, [](double /*zenith*/) { return PixelClass::Foliage; });
    CHECK(shut["openness"] == 0);
    CHECK(std::isfinite(shut["effective_lai"].get<double>()));
}

}  // namespace verdure::test
