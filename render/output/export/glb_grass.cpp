#include "render/output/export/glb_grass.hpp"

#include <fmt/core.h>

#include <glm/packing.hpp>

#include "render/output/export/glb_ground.hpp"

namespace verdure {
namespace {

/// As in shaders/raster/clump.vert: the cards splay, so that a clump still shows from above.
constexpr float kSplay = 0.38F;
/// The turf's colour is that of a whole sward, whose blades shade each other.
constexpr float kBladeOverSward = 1.8F;

Image inTurfColour(const ClumpTexture& texture, vec3 turf) {
    Image albedo = texture.albedo;
    std::ranges::transform(albedo.values(), texture.foliage.values(), albedo.values().begin(),
                           [&](u8vec4 texel, uint8_t foliage) {
                               const vec3 tint = glm::mix(vec3(1), kBladeOverSward * turf / kClumpFoliageGrey,
                                                          static_cast<float>(foliage) / 255);
                               return srgbFromLinear(tint * linearFromSrgb(texel), texel.a);
                           });
    return albedo;
}

void addCard(const GrassLayer& layer, vec3 foot, uint32_t traits, uint32_t card, GlbSurface& surface) {
    const vec4 own = glm::unpackUnorm4x8(mixBits(traits + card));
    const float angle =
        2 * kPiF * (static_cast<float>(traits & 255U) / 256 + static_cast<float>(card) / kClumpCards);
    const vec3 along(std::cos(angle), std::sin(angle), 0);
    const vec3 up = glm::normalize(vec3(kSplay * (0.3F + own.x) * vec2(-along.y, along.x), 1));
    const auto first = static_cast<uint32_t>(surface.positions.size());
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
        surface.positions.push_back(foot + (corner.x - 0.5F) * layer.spreadMetres * along +
                                    corner.y * layer.heightMetres * (0.85F + 0.3F * own.y) * up);
        surface.normals.push_back(glm::cross(along, up));
        surface.uvs.emplace_back(own.z < 0.5F ? corner.x : 1 - corner.x, 1 - corner.y);
    }
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) surface.indices.push_back(first + corner);
}

/// One for each of the layer's textures.
std::vector<GlbSurface> surfacesOf(const Scene& scene, size_t layer, std::span<const SitedClump> clumps,
                                   const dvec3& origin) {
    std::vector<GlbSurface> surfaces(scene.grassLooks[layer]->textures.size());
    for (const SitedClump& clump : clumps) {
        if (clump.layer != layer) continue;
        for (uint32_t card = 0; card < kClumpCards; ++card) {
            addCard(scene.file.grass[layer], clump.foot - origin, clump.traits, card,
                    surfaces[(card + (clump.traits >> 8)) % surfaces.size()]);
        }
    }
    return surfaces;
}

}  // namespace

std::vector<int> addGlbGrass(const Scene& scene, std::span<const SitedClump> clumps, const dvec3& origin,
                             GlbWriter& writer) {
    std::vector<int> nodes;
    for (size_t index = 0; index < scene.file.grass.size(); ++index) {
        const GrassLayer& layer = scene.file.grass[index];
        std::vector<GlbSurface> surfaces = surfacesOf(scene, index, clumps, origin);
        if (surfaces.front().indices.empty()) continue;
        for (size_t texture = 0; texture < surfaces.size(); ++texture) {
            surfaces[texture].material =
                writer.addMaterial({.name = fmt::format("{} {}", layer.name, texture),
                                    .albedo = inTurfColour(scene.grassLooks[index]->textures[texture],
                                                           meanTurfReflectance(scene)),
                                    .alphaCutoff = layer.alphaThreshold});
        }
        nodes.push_back(writer.addNode({.name = layer.name, .mesh = writer.addMesh(layer.name, surfaces)}));
    }
    return nodes;
}

}  // namespace verdure
