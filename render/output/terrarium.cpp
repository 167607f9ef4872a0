#include "render/output/terrarium.hpp"

#include "render/core/parallel.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

u8vec4 terrariumColourOf(float metres) {
    const auto steps = static_cast<uint32_t>(std::lround(256 * (metres + 32768.0)));
    return {steps >> 16, steps >> 8 & 255, steps & 255, 255};
}

/// A region's projection cannot reach the far side of the Earth, which a tile of a low zoom holds.
dvec2 groundWithinReach(const Scene& scene, dvec2 lonLat) {
    constexpr double kReachMetres = 300'000;
    const dvec2 ground = scene.ground->groundFromLonLat(lonLat);
    if (scene.planet) return ground;
    const Box2 reach = scene.boundsGround.grown(kReachMetres);
    return isFinite(ground) ? reach.nearest(ground) : reach.max;
}

}  // namespace

Image terrariumTile(const Scene& scene, const Tile& tile) {
    constexpr int kBlockPixels = 64;
    const Box2 mercator = mercatorBounds(tile);
    const int side = tile.sidePixels();
    const double step = mercator.size().x / side;
    const double spacingMetres =
        step * std::cos(glm::radians(MercatorSurface::lonLatFromMercator(mercator.centre()).y));
    const int blocksAcross = side / kBlockPixels;
    Image picture{ivec2(side)};
    parallelFor(square(blocksAcross), [&](size_t block) {
        const auto pixelOf = [&](int index) {
            return kBlockPixels * ivec2(block % blocksAcross, block / blocksAcross) +
                   ivec2(index % kBlockPixels, index / kBlockPixels);
        };
        std::vector<dvec2> points(square(kBlockPixels));
        for (int index = 0; index < std::ssize(points); ++index) {
            const dvec2 offset = step * (dvec2(pixelOf(index)) + 0.5);
            const dvec2 at(mercator.min.x + offset.x, mercator.max.y - offset.y);
            points[index] = groundWithinReach(scene, MercatorSurface::lonLatFromMercator(at));
        }
        const std::vector<float> metres = groundHeights(scene, points, spacingMetres);
        for (int index = 0; index < std::ssize(metres); ++index)
            picture.at(pixelOf(index).x, pixelOf(index).y) = terrariumColourOf(metres[index]);
    });
    return picture;
}

}  // namespace verdure
