#include "render/grass/grass_layer.hpp"

#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/output/codec/picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {
namespace {

/// Opaque in its lower half, and a hidden magenta above.
Image halfPicture(u8vec4 colour) {
    Image image({40, 30}, colour);
    std::fill_n(image.values().begin(), 40 * 15, u8vec4(255, 0, 255, 0));
    return image;
}

/// Uncompressed and grey.
std::string tgaOf(ivec2 size, size_t pixelBytes) {
    std::string bytes(18, '\0');
    bytes[2] = 3;
    for (const int axis : {0, 1}) {
        bytes[12 + 2 * axis] = static_cast<char>(size[axis] & 255);
        bytes[13 + 2 * axis] = static_cast<char>(size[axis] >> 8);
    }
    bytes[16] = 8;
    return bytes + std::string(pixelBytes, 'x');
}

std::shared_ptr<const Scene> sceneWithLayer(std::string_view members,
                                            const std::filesystem::path& folder = {}) {
    return test::sceneOf(fmt::format(R"("grass": [{{{}}}])", members), folder);
}

}  // namespace

TEST_CASE("A generated clump is rooted, clear of its other edges, and grey where it is foliage") {
    const std::string name = GENERATE(from_range(clumpTextureNames()));
    const ClumpTexture texture = loadClumpTexture(name);
    constexpr int kLast = kClumpTexels - 1;
    int edges = 0;
    int roots = 0;
    for (int index = 0; index <= kLast; ++index) {
        edges +=
            texture.albedo.at(index, 0).a + texture.albedo.at(0, index).a + texture.albedo.at(kLast, index).a;
        roots += texture.albedo.at(index, kLast).a / 128;
    }
    dvec4 sum(0);
    for (size_t index = 0; index < texture.foliage.values().size(); ++index) {
        const u8vec4 texel = texture.albedo.values()[index];
        if (texel.a >= 128 && texture.foliage.values()[index] == 255) sum += dvec4(linearFromSrgb(texel), 1);
    }
    CAPTURE(name);
    CHECK(edges == 0);
    CHECK(roots > 10);
    CHECK(glm::distance(dvec3(sum) / sum.a, dvec3(kClumpFoliageGrey)) < 0.005);
}

TEST_CASE("A scene has a meadow unless it names its own layers, or none") {
    const auto meadow = test::sceneOf(R"("seed": 1)");
    REQUIRE(meadow->grassLooks.size() == builtInGrassLayers("meadow").size());
    CHECK(meadow->file.grass.front().blades);
    CHECK(test::sceneOf(R"("grass": [])")->grassLooks.empty());

    const auto scene =
        sceneWithLayer(R"("textures": ["sorrel"], "habitat": "shade", "spacing_m": 2, "drift_m": 7)");
    const GrassLayer& layer = scene->file.grass.at(0);
    CHECK(layer.habitat == Habitat::Shade);
    CHECK(layer.spacingMetres == 2);
    CHECK(layer.driftMetres == 7);
}

TEST_CASE("Flowers are a sprinkling, unless the scene asks for a meadow in bloom") {
    const auto flowersPerSquareMetre = [](std::string_view members) {
        const auto scene = test::sceneOf(members);
        float sum = 0;
        for (const GrassLayer& layer : scene->file.grass)
            sum += layer.habitat == Habitat::Flowers ? layer.driftShare / square(layer.spacingMetres) : 0;
        return sum;
    };
    CHECK(flowersPerSquareMetre(R"("seed": 1)") == Approx(0.3).margin(0.2));
    CHECK(flowersPerSquareMetre(R"("grass": "bloom")") > 2);
    CHECK_THROWS_WITH(test::sceneOf(R"("grass": "blom")"), mentions("grass") && mentions("bloom"));
}

TEST_CASE("Petals keep their colour, and foliage takes the layer's") {
    const GrassLook poppies = *loadGrassLook({.textures{"poppy"}}, {});
    CHECK(poppies.turfShare == Approx(0.8).margin(0.15));
    CHECK(poppies.ownColour.r > 8 * poppies.ownColour.g);

    const vec3 colour(0.05F, 0.1F, 0.2F);
    const GrassLook blue = *loadGrassLook({.textures{"fine-grass"}, .colour = colour}, {});
    CHECK(blue.turfShare == 0);
    CHECK(glm::distance(blue.ownColour, colour) < 0.003F);
    CHECK(loadGrassLook({.textures{"fine-grass"}, .alphaThreshold = 0.9F}, {})->coverage <
          0.9F * blue.coverage);
}

TEST_CASE("A user's picture keeps its colour with no fringe, can be recoloured, and counts in the revision") {
    const test::TemporaryFolder folder;
    const u8vec4 green(40, 160, 60, 255);
    writeFileWhole(folder / "mine.png", encodePng(halfPicture(green)));
    const auto open = [&] { return sceneWithLayer(R"("textures": ["mine.png"])", folder.path()); };
    const auto scene = open();
    const GrassLook& look = *scene->grassLooks.at(0);
    CHECK(look.coverage == Approx(0.5).margin(0.01));
    CHECK(look.turfShare == 0);
    CHECK(std::ranges::all_of(look.textures[0].albedo.values(),
                              [&](u8vec4 texel) { return glm::distance(vec3(texel), vec3(green)) < 3; }));
    CHECK(look.textures[0].albedo.at(9, kClumpTexels - 1).a == 255);

    const vec3 straw(0.3F, 0.25F, 0.1F);
    CHECK(glm::distance(loadGrassLook({.textures{"mine.png"}, .colour = straw}, folder.path())->ownColour,
                        straw) < 0.005F);

    CHECK(open()->revision == scene->revision);
    writeFileWhole(folder / "mine.png", encodePng(halfPicture({90, 160, 60, 255})));
    CHECK(open()->revision != scene->revision);
}

TEST_CASE("A truncated or oversized picture is refused by key and name") {
    const test::TemporaryFolder folder;
    const Image picture = loadClumpTexture("clover").albedo;
    const auto open = [&](const std::string& bytes) {
        writeFileWhole(folder / "mine.pic", bytes);
        return sceneWithLayer(R"("textures": ["mine.pic"])", folder.path());
    };
    for (const std::string& whole : {encodePng(picture), encodeJpeg(picture), tgaOf({50, 40}, 2000)}) {
        CHECK_NOTHROW(open(whole));
        for (const size_t kept : {whole.size() / 2, whole.size() - 20}) {
            CHECK_THROWS_WITH(open(whole.substr(0, kept)), mentions("test.json: key 'grass[0].textures'") &&
                                                               mentions("mine.pic") && mentions("truncated"));
        }
    }
    CHECK_THROWS_WITH(open(tgaOf({9000, 1}, 9000)), mentions("mine.pic is 9000 by 1 pixels"));
    CHECK_THROWS_WITH(open(""), mentions("mine.pic is not a readable"));
}

TEST_CASE("A fault in a layer names its key") {
    CHECK_THROWS_WITH(sceneWithLayer(R"("textures": ["popy"])"),
                      mentions("grass[0].textures") && mentions("'poppy'"));
    CHECK_THROWS_WITH(sceneWithLayer(R"("textures": [])"), mentions("grass[0].textures"));
    CHECK_THROWS_WITH(sceneWithLayer(R"("textures": ["daisy"], "spacing_m": 0.1)"),
                      mentions("grass[0].spacing_m"));
}

}  // namespace verdure
