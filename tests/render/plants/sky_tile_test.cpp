#include "render/plants/sky_tile.hpp"

#include "render/plants/contact_tile.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/edits/edit_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {
namespace {

constexpr SkyRules kSummer{4.5F, 0};

std::shared_ptr<const Scene> beechWood() {
    return sceneOf(R"("forest": {"cover": {"fraction": 0.9}, "species": ["beech"], "dead_share": 0})");
}

/// For the quad whose corner is the origin, or one that is some quads east of that.
std::shared_ptr<const SkyTile> tileOf(const Scene& scene, const SkyRules& rules, int quadsEast = 0) {
    return skyTileOf(Placement(scene, 1), Quad::containing({1 + 64 * quadsEast, 1}, kPlantLevel), rules);
}

vec4 texelOf(const SkyTile& tile, ivec2 cell, int layer = 0) {
    const ivec2 texel = cell + gpu::kSkyMarginCells;
    return vec4(tile.texels.at((layer * gpu::kSkyTexels + texel.y) * gpu::kSkyTexels + texel.x)) / 255.0F;
}

}  // namespace

TEST_CASE("Open land sees all of the sky, from no side more than another") {
    const vec4 open = texelOf(*tileOf(*sceneOf(""), kSummer), {9, 20});
    CHECK(open.r == 1);
    CHECK(open.a == 1);
    CHECK(glm::length(vec2(open.g, open.b) - 0.5F) < 0.005);
}

TEST_CASE("A wood's floor sees little sky, and sees more in winter, in a gap and higher up") {
    const auto wood = beechWood();
    const float floor = texelOf(*tileOf(*wood, kSummer), {16, 16}).r;
    CHECK(floor < 0.35);
    CHECK(texelOf(*tileOf(*wood, {kSummer.layerMetres, 1}), {16, 16}).r > 1.5 * floor);
    CHECK(texelOf(*tileOf(*wood, kSummer), {16, 16}, gpu::kSkyLayers - 1).r > 0.7);

    const Argument gap{"edits", R"([{"op": "clear", "at": [32, 32], "radius": 24}])"};
    const auto felled = tileOf(*withEdits(wood, gap, 1), kSummer);
    CHECK(texelOf(*felled, {16, 16}).r > floor + 0.2);
    // At the gap's western edge the light comes from the east, and at its eastern edge from the west.
    const auto eastwardsAt = [&](int column) {
        float sum = 0;
        for (int row = 12; row < 20; ++row) sum += texelOf(*felled, {column, row}, 2).g - 0.5F;
        return sum / 8;
    };
    CHECK(eastwardsAt(5) > 0.03);
    CHECK(eastwardsAt(26) < -0.03);
}

TEST_CASE("Neighbouring sky tiles agree along their edge") {
    const auto wood = beechWood();
    const auto west = tileOf(*wood, kSummer);
    const auto east = tileOf(*wood, kSummer, 1);
    for (int y = 0; y < gpu::kSkyCells; ++y) {
        for (const int x : {-1, 0})
            CHECK(texelOf(*west, {gpu::kSkyCells + x, y}).r ==
                  Approx(texelOf(*east, {x, y}).r).margin(1.1 / 255));
    }
}

TEST_CASE("The ground is dark at the foot of a trunk, on both sides of a tile's edge") {
    const Argument oak{"edits",
                       R"([{"op": "plant", "at": [16, 8], "species": "oak", "height": 25, "dbh": 80}])"};
    const auto scene = withEdits(sceneOf(""), oak, 1);
    const auto lightOn = [&](dvec2 point) {
        return contactTileOf(Placement(*scene, 1), Quad::containing(point, Quad::kFinestTerrainLevel))->light;
    };
    const Grid<uint8_t> west = lightOn({8, 8});
    CHECK(west.at(62, 32) < 150);
    CHECK(west.at(62, 32) == lightOn({24, 8}).at(2, 32));
    CHECK(west.at(40, 32) == 255);
}

}  // namespace verdure::test
