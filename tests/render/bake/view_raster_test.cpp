#include "render/bake/view_raster.hpp"

#include "tests/support/catch.hpp"

namespace verdure::test {
namespace {

/// A level square, 4 m across, whose u runs east.
PlantPart squareAt(float heightMetres, PartShape shape) {
    PlantPart part{.shape = shape};
    for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)})
        part.vertices.push_back({.anchor = {4.0F * uv - 2.0F, heightMetres}, .uv = uv});
    part.levels[0].indices = {0, 1, 2, 2, 1, 3};
    return part;
}

PlantMaterial westernQuarter() {
    PlantMaterial material{.albedo = Image(ivec2(kMaterialTexels), u8vec4(0))};
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels / 4; ++x) material.albedo.at(x, y).a = 255;
    }
    return material;
}

}  // namespace

TEST_CASE("A baked view shows the nearest surface, and sees through a card's cut-out") {
    const PlantModel model{.size = {3, 4, 0},
                           .parts = {squareAt(3, PartShape::Cards), squareAt(1, PartShape::Solid)}};
    const ViewLayout layout = layOutViews(model);
    const Hits fromAbove = rasteriseViews(model, {westernQuarter()}, layout).back();
    const float samplesPerMetre = kSamplesPerTexel * layout.texelsPerMetre;
    const auto squareMetresOf = [&](int firstTriangle) {
        const std::vector<int32_t>& triangles = fromAbove.triangle.values();
        const auto samples =
            std::ranges::count(triangles, firstTriangle) + std::ranges::count(triangles, firstTriangle + 1);
        return static_cast<float>(samples) / square(samplesPerMetre);
    };
    // Each of the card's edges may be a sample out.
    CHECK(squareMetresOf(0) == Approx(4).margin(5 / samplesPerMetre));
    CHECK(squareMetresOf(2) == Approx(12).margin(7 / samplesPerMetre));

    const ivec2 at(vec2(layout.project(layout.views.back(), {-1.5F, 0, 3})) * float{kSamplesPerTexel});
    CHECK(fromAbove.triangle.at(at.x, at.y) == 0);
    CHECK(fromAbove.nearness.at(at.x, at.y) == Approx(3 - layout.centre.z));
    CHECK(fromAbove.second.at(at.x, at.y) == Approx(0.125).margin(0.25 / samplesPerMetre));
    CHECK(fromAbove.third.at(at.x, at.y) == Approx(0.5).margin(0.25 / samplesPerMetre));
}

}  // namespace verdure::test
