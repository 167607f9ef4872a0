// The levels of detail agree with the density map, with each other, and with the reference.
#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

std::shared_ptr<const Scene> stand(std::string_view species, double cover) {
    return sceneOf(
        fmt::format(R"("forest": {{"cover": {{"fraction": {}}}, "species": ["{}"]}})", cover, species));
}

/// A window of a 720-line picture, `widthMetres` wide and high at the target.
std::string windowAt(double distanceMetres, double widthMetres) {
    constexpr double kFocalPixels = 869;
    const double pixels = std::round(widthMetres * kFocalPixels / distanceMetres);
    return fmt::format("target=0,0,15&pitch=-40&distance={0}&width={1}&height={1}&fov={2}", distanceMetres,
                       pixels, glm::degrees(2 * std::atan(pixels / 2 / kFocalPixels)));
}

/// The mean difference between pixels four rows apart, over the mean brightness.
double contrastOf(const Image& picture) {
    constexpr int kRows = 4;
    const ivec2 size = picture.size() - ivec2(0, kRows);
    double sum = 0;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            sum += std::abs(brightnessOf(picture.at(x, y)) - brightnessOf(picture.at(x, y + kRows)));
    }
    return sum / (size.x * size.y) / meanBrightness(picture);
}

}  // namespace

TEST_CASE("Cover looks from above as the density map says, at every scale") {
    const std::string species = GENERATE("spruce", "oak");
    Studio studio;
    for (const double cover : {0.25, 0.6, 0.85}) {
        const auto scene = stand(species, cover);
        for (const int pixels : {400, 200, 100, 40}) {
            CAPTURE(species, cover, pixels);
            const std::string query = fmt::format(
                "projection=orthographic&target=0,0&pitch=-90&span=500&width={0}&height={0}&layer=cover",
                pixels);
            CHECK(meanCover(studio.picture(*scene, query)) == Approx(cover).margin(0.04));
        }
    }
}

TEST_CASE("Standard agrees with the reference in brightness and cover") {
    const std::string species = GENERATE("spruce", "oak");
    const auto scene = stand(species, 0.7);
    Studio studio;
    for (const double distance : {600, 8000}) {
        CAPTURE(species, distance);
        const std::string query =
            windowAt(distance, distance < 1000 ? 50 : 100) + "&sun=110,40&visibility=300";
        const auto both = [&](const std::string& layer) {
            return std::pair(studio.picture(*scene, query + layer),
                             studio.picture(*scene, query + layer + "&quality=reference"));
        };
        const auto [colour, trueColour] = both("");
        CHECK(meanBrightness(colour) == Approx(meanBrightness(trueColour)).epsilon(0.05));
        const auto [cover, trueCover] = both("&layer=cover");
        CHECK(meanCover(cover) == Approx(meanCover(trueCover)).margin(0.05));
    }
}

TEST_CASE("Cards have as much sun and shade within their crowns as the reference") {
    const auto scene = stand("beech", 0.8);
    Studio studio;
    const std::string query = windowAt(260, 50) + "&sun=110,40&visibility=300";
    CHECK(contrastOf(studio.picture(*scene, query)) ==
          Approx(contrastOf(studio.picture(*scene, query + "&quality=reference"))).epsilon(0.06));
}

TEST_CASE("Under a high sun, near birches seen from above are as bright at standard as they are at high") {
    const auto scene = stand("birch", 0.65);
    Studio studio;
    const std::string query = windowAt(50, 18) + "&sun=110,65&visibility=300";
    CHECK(meanBrightness(studio.picture(*scene, query)) ==
          Approx(meanBrightness(studio.picture(*scene, query + "&quality=high"))).epsilon(0.05));
}

TEST_CASE("No tree is lost where cards give way to splats") {
    const auto scene = stand("spruce", 0.3);
    Studio studio;
    // A wide lens, so that each quad spans a range of scales.
    const std::string query = "target=0,0,15&pitch=-90&distance=150&fov=90&layer=cover";
    const double asCards = meanCover(studio.picture(*scene, query + "&width=600&height=600"));
    for (const int pixels : {260, 220, 180}) {
        CAPTURE(pixels);
        const Frame frame =
            studio.frame(*scene, viewOf(*scene, query + fmt::format("&width={0}&height={0}", pixels)));
        CHECK(frame.counters.at("plants_tested_as_cards") + frame.counters.at("plants_tested_as_splats") >
              frame.counters.at("plants"));
        CHECK(meanCover(frame.image) == Approx(asCards).margin(0.04));
    }
}

TEST_CASE("No frame jumps as the camera backs away from a forest") {
    const auto scene = stand("spruce", 0.7);
    Studio studio;
    std::optional<double> last;
    for (int step = 0; step < 18; ++step) {
        // The lens widens with the camera held, so that the air and the trees in view stay the same.
        const int pixels = static_cast<int>(420 / std::pow(1.25, step));
        const std::string query = fmt::format(
            "projection=orthographic&target=0,0,15&pitch=-40&span=140&width={0}&height={0}&sun=110,40",
            pixels);
        const double brightness = meanBrightness(studio.picture(*scene, query));
        CAPTURE(pixels);
        if (last) CHECK(brightness == Approx(*last).epsilon(0.05));
        last = brightness;
    }
}

}  // namespace verdure::test
