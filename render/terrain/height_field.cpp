#include "render/terrain/height_field.hpp"

#include "render/terrain/land_layer.hpp"

namespace verdure {

std::vector<float> groundHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    auto [heights, hummocks] = scene.relief->shapeAt(points, spacingMetres);
    std::vector<float> roughness(points.size(), 1);
    for (const auto& layer : scene.landLayers)
        layer->shapeGround(scene, {points, spacingMetres, heights, roughness});
    for (size_t index = 0; index < hummocks.size(); ++index)
        heights[index] += hummocks[index] * roughness[index];
    return std::move(heights);
}

double groundHeight(const Scene& scene, dvec2 point) {
    return groundHeights(scene, {&point, 1}, 0).front();
}

std::vector<float> metresOutsideData(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                                     vec2 rangeMetres) {
    if (const GroundRaster* layer = scene.firstLayer())
        return layer->metresOutside(points, spacingMetres, rangeMetres);
    const dvec2 half(scene.file.sizeMetres / 2);
    const Box2 box = scene.inventory || scene.clumps ? scene.boundsGround : Box2{-half, half};
    std::vector<float> metres(points.size());
    std::transform(points.begin(), points.end(), metres.begin(), [&](dvec2 point) {
        const dvec2 beyond = glm::max(box.min - point, point - box.max);
        return std::clamp(static_cast<float>(std::max(beyond.x, beyond.y)), rangeMetres.x, rangeMetres.y);
    });
    return metres;
}

}  // namespace verdure
