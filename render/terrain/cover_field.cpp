#include "render/terrain/cover_field.hpp"

#include "render/terrain/land_layer.hpp"

namespace verdure {

std::vector<float> treeCover(const Scene& scene, const Sites& sites) {
    std::vector<float> cover(sites.points.size(), 0);
    if (scene.file.forest.species.empty() || cover.empty()) return cover;
    for (const auto& layer : scene.landLayers) layer->shapeCover(scene, sites, cover);
    return cover;
}

}  // namespace verdure
