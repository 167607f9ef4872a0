#include "render/bake/surfels.hpp"

#include "render/bake/view_layout.hpp"
#include "render/core/cache.hpp"
#include "render/core/hash.hpp"

namespace verdure {
namespace {

/// Turns the bytes of one baked view back into points, with their colours, normals and openness.
Surfels readView(const PlantBake& bake, int row, int column, int level) {
    const gpu::ModelRecord& model = bake.shape.model;
    const gpu::BakedView& view = bake.shape.views.at(gpu::firstViewOfRow(row) + column);
    const mat3 axes = viewAxes(row, column);
    const vec3 plane = gpu::cardNormal(model, axes[2]) * axes;
    const int side = gpu::kAtlasTexels >> level;
    size_t firstOfLevel = 0;
    for (int finer = 0; finer < level; ++finer) firstOfLevel += square(gpu::kAtlasTexels >> finer);
    const ivec4 texels = glm::round(view.atlas * static_cast<float>(side));
    const float texelMetres = view.metres.z / static_cast<float>(texels.z);

    Surfels surfels;
    for (int y = 0; y < texels.w; ++y) {
        for (int x = 0; x < texels.z; ++x) {
            const size_t index = firstOfLevel + (texels.y + y) * side + texels.x + x;
            if (bake.coverage[index] == 0) continue;
            const vec2 across = vec2(view.metres) + (vec2(x, y) + 0.5F) * texelMetres;
            const float depth = bake.normal[index].a / 127.5F - 1;
            const float nearness = depth * gpu::bakedDepthRangeMetres(model) + gpu::cardAdvanceMetres(model) -
                                   glm::dot(vec2(plane), across);
            const vec3 position = axes * vec3(across, nearness) + vec3(0, 0, model.centreMetres);
            if (position.z < 0) continue;
            surfels.all.push_back({position, square(texelMetres) * bake.coverage[index] / 255});
        }
    }
    return surfels;
}

}  // namespace

std::shared_ptr<const Surfels> surfelsOf(const ModelSource& model, int row, int column, int level) {
    static Cache<uint64_t, Surfels> cache("surfels");
    const ivec4 which(2 * model.variant + (model.leafless ? 1 : 0), row, column, level);
    return cache.get(hashValues(model.species.contentHash, which),
                     [&] { return readView(*bakeOf(model), row, column, level); });
}

}  // namespace verdure
