#include "render/view/panorama.hpp"

#include "render/frame/prepared_picture.hpp"
#include "render/view/resolve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {
namespace {

View resolved(const std::string& query) {
    static const auto kScene = sceneOf(R"("default_view": "flat", "views": {
        "flat": {"eye": [0, 0], "heading": 70, "pitch": -20, "roll": 4, "fov": 55, "width": 300, "height": 200},
        "round": {"eye": [0, 0], "projection": "fisheye", "fov": 200}})");
    return resolveView(*kScene, requestOf(query));
}

bool looksAlong(const View& view, dvec2 shareOfPicture, const dvec3& direction) {
    return glm::distance(directionAt(view, shareOfPicture * dvec2(view.camera.sizePixels)),
                         glm::normalize(direction)) < 1e-6;
}

}  // namespace

TEST_CASE("A panorama has a size and a field of its own, whatever lens the saved view has") {
    const auto [query, size, degrees] = GENERATE(table<std::string, ivec2, dvec2>({
        {"projection=equirectangular", {2048, 1024}, {360, 180}},
        {"projection=equirectangular&height=100", {200, 100}, {360, 180}},
        {"projection=equirectangular&width=320&height=180", {320, 180}, {360, 180}},
        {"projection=cylindrical&fov=90", {2048, 652}, {360, 90}},
        {"projection=cylindrical&hfov=180&width=400", {400, 100}, {180, 42.88}},
        {"projection=fisheye", {1024, 1024}, {180, 180}},
        {"view=round&width=50", {50, 50}, {200, 200}},
    }));
    const View view = resolved(query);
    CHECK(view.camera.sizePixels == size);
    CHECK(glm::distance(glm::degrees(view.panorama.value().fieldRadians), degrees) < 0.01);
    CHECK_FALSE(resolved("view=round&projection=perspective").panorama);
}

TEST_CASE("A panorama is level and has its heading in the middle, unless the caller tilts it") {
    const std::string camera = GENERATE("heading=90", "target=0,0&heading=90&pitch=-40");
    const View view = resolved("projection=equirectangular&" + camera);
    CHECK(looksAlong(view, {0.5, 0.5}, {1, 0, 0}));
    CHECK(looksAlong(view, {0.75, 0.25}, {0, -1, 1}));
    CHECK(looksAlong(view, {0, 0.5}, {-1, 0, 0}));
    CHECK(looksAlong(resolved("projection=cylindrical&fov=90&" + camera), {0.25, 1}, {0, 1, -1}));
    CHECK(looksAlong(resolved("projection=equirectangular&heading=0&pitch=45"), {0.5, 0.5}, {0, 1, 1}));
}

TEST_CASE("An upward fisheye is equidistant, with north at the top and east on the left") {
    const View view = resolved("projection=fisheye&pitch=90");
    CHECK(looksAlong(view, {0.5, 0.5}, {0, 0, 1}));
    CHECK(looksAlong(view, {0.5, 0}, {0, 1, 0}));
    CHECK(looksAlong(view, {0.25, 0.5}, {1, 0, 1}));
    CHECK(looksAlong(resolved("projection=fisheye&pitch=90&heading=90"), {0.5, 0}, {1, 0, 0}));
}

TEST_CASE("Every pixel of a panorama lies on a face, with room for the filter") {
    const std::string lens =
        GENERATE("equirectangular&width=90", "equirectangular&width=3&height=200", "cylindrical&width=90",
                 "cylindrical&width=90&hfov=100", "cylindrical&width=90&height=50&fov=170",
                 "fisheye&width=200&fov=60", "fisheye&width=200&fov=100", "fisheye&width=200&height=90",
                 "fisheye&width=200&fov=245", "fisheye&width=200&fov=255", "fisheye&width=60&fov=360");
    const View view = resolved("pitch=20&roll=30&projection=" + lens);
    double leastRoomPixels = 1e9;
    for (int y = 0; y < view.camera.sizePixels.y; ++y) {
        for (int x = 0; x < view.camera.sizePixels.x; ++x) {
            if (!isInField(view, {x + 0.5, y + 0.5})) continue;
            const dvec3 direction = directionAt(view, {x + 0.5, y + 0.5});
            const Camera& face = view.panorama->faces[faceAlong(*view.panorama, direction)];
            const dvec2 at = face.project(face.eye + direction);
            const dvec2 room = glm::min(at, dvec2(face.sizePixels) - at);
            leastRoomPixels = std::min({leastRoomPixels, room.x, room.y});
        }
    }
    CAPTURE(lens);
    CHECK(leastRoomPixels > Panorama::kMarginPixels - 1e-6);
    CHECK(leastRoomPixels < 1e9);
}

TEST_CASE("A panorama's faces have few more pixels than it has, and the memory budget counts them") {
    const View view =
        resolved(GENERATE("projection=equirectangular", "projection=cylindrical", "projection=fisheye",
                          "projection=equirectangular&width=200&height=8000"));
    const auto pixelsOf = [](const Camera& camera) {
        return 1.0 * camera.sizePixels.x * camera.sizePixels.y;
    };
    double drawn = 0;
    for (const Camera& face : view.panorama.value().faces) drawn += pixelsOf(face);
    CHECK(drawn < 1.35 * pixelsOf(view.camera));
    CHECK(static_cast<double>(frameBytesOf(view)) >= 4 * (drawn + pixelsOf(view.camera)));
}

TEST_CASE("A lens that a projection cannot have is blamed on its parameter") {
    const auto [query, parameter] = GENERATE(table<std::string, std::string>({
        {"fov=171", "fov"},
        {"hfov=171", "hfov"},
        {"projection=equirectangular&fov=90", "fov"},
        {"projection=equirectangular&hfov=90", "hfov"},
        {"projection=equirectangular&span=90", "span"},
        {"projection=equirectangular&height=5000", "width"},
        {"projection=cylindrical&fov=171", "fov"},
        {"projection=cylindrical&focal_length=20", "focal_length"},
        {"projection=fisheye&hfov=180", "hfov"},
        {"projection=fisheye&fov=361", "fov"},
    }));
    CHECK(refusalOf([text = query] { resolved(text); }).parameter() == parameter);
}

}  // namespace verdure::test
