#include "render/output/codec/picture.hpp"
#include "render/terrain/land_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {
namespace {

/// Its top row is black, red and a paint program's red; its bottom row is white, grey and clear black.
Image swatches(uint8_t alphaOfLast = 0) {
    Image image(ivec2(3, 2));
    image.values() = {{0, 0, 0, 255},       {255, 0, 0, 255},     {0xed, 0x1c, 0x24, 255},
                      {255, 255, 255, 255}, {128, 128, 128, 255}, {0, 0, 0, alphaOfLast}};
    return image;
}

struct TgaForm {
    bool topFirst;
    bool runLengths;
};

std::string encodeTga(const Image& image, TgaForm form) {
    std::string bytes(18, '\0');
    bytes[2] = form.runLengths ? 10 : 2;
    bytes[12] = static_cast<char>(image.width());
    bytes[14] = static_cast<char>(image.height());
    bytes[16] = 32;
    bytes[17] = form.topFirst ? 0x28 : 0x08;
    for (int row = 0; row < image.height(); ++row) {
        for (int x = 0; x < image.width(); ++x) {
            const u8vec4 pixel = image.at(x, form.topFirst ? row : image.height() - 1 - row);
            if (form.runLengths) bytes += '\x80';
            for (const int channel : {2, 1, 0, 3}) bytes += static_cast<char>(pixel[channel]);
        }
    }
    return bytes;
}

std::shared_ptr<const Scene> meadowOf(const std::string& bytes) {
    const TemporaryFolder folder;
    writeFileWhole(folder / "map", bytes);
    return sceneOf(R"("grass_map": {"file": "map", "size_m": 30})", folder.path());
}

/// Grass, flowers and marked.
vec3 growthAt(const Scene& scene, dvec2 point, double spacingMetres = 0) {
    const Land land = landAt(scene, {&point, 1}, spacingMetres).front();
    return {land.grass, land.flowers, land.marked};
}

}  // namespace

TEST_CASE("A grass map's colours give the same meadow in every form, with north at the top") {
    const auto scene =
        meadowOf(GENERATE(encodePng(swatches()), encodeTga(swatches(), {true, false}),
                          encodeTga(swatches(), {false, false}), encodeTga(swatches(), {false, true})));
    CHECK(growthAt(*scene, {-12, 7}) == vec3(1, 0, 1));
    CHECK(growthAt(*scene, {0, 7}) == vec3(1, 1, 1));
    CHECK(growthAt(*scene, {12, 7}) == vec3(1, 1, 1));
    CHECK(growthAt(*scene, {-5.01, -0.01}, 0.5) == vec3(0, 0, 1));
    CHECK(growthAt(*scene, {0, -7}).x == Approx(0.5).margin(0.01));
    CHECK(growthAt(*scene, {12, -7}) == vec3(0, 0, 1));
    CHECK(growthAt(*scene, {-12, -12}) == vec3(1, 1, 0));
}

TEST_CASE("From afar a grass map gives proportions") {
    Image stripes(ivec2(64), u8vec4(255));
    for (size_t index = 0; index < stripes.values().size(); index += 4)
        stripes.values()[index] = {0, 0, 0, 255};
    const auto scene = meadowOf(encodePng(stripes));
    for (const dvec2 point : pointsAlong({-9, 0}, {9, 3}, 7))
        CHECK(growthAt(*scene, point, 4).x == Approx(0.25).margin(0.01));
}

TEST_CASE("With no size, a grass map covers the scene") {
    SceneFolder folder;
    folder.grid.cells = {64, 16};
    folder.write("dem.tif", [](dvec2) { return 10; });
    writeFileWhole(folder / "map.png", encodePng(swatches()));
    const auto scene = sceneOf(kDem + R"(, "grass_map": {"file": "map.png"})", folder.path());
    CHECK(growthAt(*scene, {-950, 230}) == vec3(1, 0, 1));
    CHECK(growthAt(*scene, {-950, -230}) == vec3(0, 0, 1));
    CHECK(growthAt(*scene, {-950, -400}).z == 0);
}

TEST_CASE("A scene's revision follows its grass map") {
    CHECK(meadowOf(encodePng(swatches()))->revision == meadowOf(encodePng(swatches()))->revision);
    CHECK(meadowOf(encodePng(swatches()))->revision != meadowOf(encodePng(swatches(255)))->revision);
}

TEST_CASE("A truncated grass map is refused") {
    const std::string bytes = GENERATE(encodePng(swatches()), encodeTga(swatches(), {true, false}),
                                       encodeTga(swatches(), {false, true}));
    const std::string message = refusalOf([&] { meadowOf(bytes.substr(0, bytes.size() - 17)); }).what();
    CHECK_THAT(message, mentions("grass_map.file") && mentions("truncated"));
}

}  // namespace verdure::test
