#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/output/frame_report.hpp"
#include "render/view/panorama.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {
namespace {

constexpr std::string_view kWoods = R"("forest": {"cover": {"fraction": 0.3}, "species": ["spruce"]})";

/// How a panorama differs from a plain view with the same eye, wherever both see.
struct Mismatch {
    double worstBlockLevels = 0;  ///< Between the mean colours of squares of the plain view.
    double shareOfPlaces = 0;     ///< Of the pixels whose classes differ, or whose points lie 10% apart.
    int pixels = 0;
};

Mismatch mismatchOf(const View& round, const Frame& panorama, const View& flat, const Frame& plain) {
    constexpr int kBlockPixels = 24;
    Grid<dvec4> blocks(flat.camera.sizePixels / kBlockPixels);
    Mismatch mismatch;
    for (int y = 0; y < round.camera.sizePixels.y; ++y) {
        for (int x = 0; x < round.camera.sizePixels.x; ++x) {
            const dvec3 seen = flat.camera.project(worldAt(round, {x, y}, 1));
            const ivec2 at = glm::floor(dvec2(seen));
            if (!isInField(round, {x + 0.5, y + 0.5}) || seen.z < 0.1 ||
                at != glm::clamp(at, ivec2(0), flat.camera.sizePixels - 1))
                continue;
            blocks.at(at.x / kBlockPixels, at.y / kBlockPixels) +=
                dvec4(dvec3(panorama.image.at(x, y)) - dvec3(plain.image.at(at.x, at.y)), 1);
            const double metres = panorama.labels.depthsMetres.at(x, y);
            const dvec3 point = worldAt(flat, at, plain.labels.depthsMetres.at(at.x, at.y));
            ++mismatch.pixels;
            if (panorama.labels.classes.at(x, y) != plain.labels.classes.at(at.x, at.y) ||
                glm::distance(worldAt(round, {x, y}, metres), point) > 0.1 * metres)
                ++mismatch.shareOfPlaces;
        }
    }
    mismatch.shareOfPlaces /= mismatch.pixels;
    for (const dvec4& block : blocks.values()) {
        if (block.w > 100)
            mismatch.worstBlockLevels = std::max(mismatch.worstBlockLevels,
                                                 glm::dot(glm::abs(dvec3(block)), dvec3(1.0 / 3)) / block.w);
    }
    return mismatch;
}

Frame withLabels(Studio& studio, const Scene& scene, View& view) {
    view.layers = {Layer::Color, Layer::Depth, Layer::Class, Layer::Instance};
    return studio.frame(scene, view);
}

}  // namespace

TEST_CASE("A panorama matches plain views, on its faces and across their borders") {
    // The eye stands among trees and their shadows, or else over a lake that reflects clouds.
    const auto [water, common, otherLens] = GENERATE(table<std::string, std::string, std::string>({
        {"", "eye=-5,0,12&sun=200,40&", "cylindrical&width=512&fov=100"},
        {R"("water": {"level_m": 45}, )", "eye=100,600,50&eye_above=sea&cloud_cover=0.3&sun=60,25&",
         "fisheye&width=356&fov=250&pitch=-60"},
    }));
    const auto scene = sceneOf(R"("elevation": {"noise": {"high_m": 300}}, )" + water + std::string(kWoods));
    Studio studio;
    std::vector<std::pair<View, Frame>> plainViews;
    // These look at a face, an edge, a corner, the picture's own ends and the ground. All have its scale.
    // A steeper one would not be comparable, since its water would reflect only the sky.
    for (const char* aim : {"heading=0", "heading=45", "heading=135&pitch=-35", "heading=180", "pitch=-55"}) {
        View flat = viewOf(*scene, common + "fov=61&width=96&height=96&" + aim);
        Frame frame = withLabels(studio, *scene, flat);
        plainViews.emplace_back(std::move(flat), std::move(frame));
    }
    for (const std::string& lens : {std::string("equirectangular&width=512"), otherLens}) {
        View round = viewOf(*scene, fmt::format("{}projection={}", common, lens));
        const Frame panorama = withLabels(studio, *scene, round);
        for (const auto& [flat, plain] : plainViews) {
            const Mismatch mismatch = mismatchOf(round, panorama, flat, plain);
            CAPTURE(lens, flat.camera.forward.x, flat.camera.forward.y);
            CHECK(mismatch.pixels > 500);
            CHECK(mismatch.worstBlockLevels < 6);
            CHECK(mismatch.shareOfPlaces < 0.2);
        }
    }
}

TEST_CASE("A tree has one number on all the faces that show it, and a pick finds the same pixel") {
    // One stands on the border of two faces, and the other on the two ends of the picture.
    const auto scene = sceneOf(R"("scenery": false, "plants": [
        {"species": "spruce", "at": [8, 8], "height_m": 20}, {"species": "spruce", "at": [0, -14], "height_m": 20}])");
    Studio studio;
    View view = viewOf(*scene, "eye=0,0&projection=equirectangular&width=256");
    const Labels labels = withLabels(studio, *scene, view).labels;
    REQUIRE(labels.plants.size() == 2);
    const Box2& northEast = labels.plants[0].box;
    CHECK((northEast.min.x < 155 && northEast.max.x > 165 && northEast.min.y < 32));
    CHECK(labels.plants[1].box.size().x == 255);
    for (const uint32_t number : {1, 2})
        CHECK(std::ranges::count(labels.instances.values(), number) == labels.plants[number - 1].pixels);

    for (const ivec2 pixel : {ivec2(159, 50), ivec2(160, 50), ivec2(30, 100)}) {
        const Labels one =
            studio.frame(*scene, viewOfPixel(view, {"pixel", fmt::format("{},{}", pixel.x, pixel.y)})).labels;
        CHECK(one.classes.at(0, 0) == labels.classes.at(pixel.x, pixel.y));
        CHECK(one.depthsMetres.at(0, 0) == Approx(labels.depthsMetres.at(pixel.x, pixel.y)).epsilon(1e-3));
    }
}

TEST_CASE("A panorama has one exposure, at any size and heading") {
    const auto scene = sceneOf(R"("forest": {"cover": {"fraction": 0.6}, "species": ["spruce"]})");
    Studio studio;
    const std::string query = "eye=0,0&projection=equirectangular&sun=90,20&";
    const Frame metered = studio.frame(*scene, viewOf(*scene, query + "width=64&metering=auto"));
    CHECK((metered.meteredStops > 0.5 && metered.meteredStops < 5));
    CHECK((studio.picture(*scene, fmt::format("{}width=64&exposure={}", query, metered.meteredStops)) ==
           metered.image));
    CHECK(studio.frame(*scene, viewOf(*scene, query + "width=32&heading=180&metering=auto")).meteredStops ==
          Approx(metered.meteredStops).margin(0.03));
}

}  // namespace verdure::test
