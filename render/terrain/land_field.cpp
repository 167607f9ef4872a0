#include "render/terrain/land_field.hpp"

#include "render/terrain/land_layer.hpp"

namespace verdure {

void Land::blendGround(const GroundShares& over, float share) {
    for (size_t kind = 0; kind < kGroundKinds; ++kind)
        ground[kind] = glm::mix(ground[kind], over[kind], share);
}

std::vector<Land> landAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    return landAt(scene, {points, spacingMetres, waterDepths(scene, points, spacingMetres)});
}

std::vector<Land> landAt(const Scene& scene, const LandSites& sites) {
    std::vector<Land> lands(sites.points.size());
    for (const auto& layer : scene.landLayers) layer->paint(scene, sites, lands);
    return lands;
}

std::vector<float> waterDepths(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> depths(points.size(), -kDryMetres);
    for (const auto& layer : scene.landLayers) layer->addWater(scene, points, spacingMetres, depths);
    return depths;
}

}  // namespace verdure
