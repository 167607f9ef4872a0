#include "render/plants/contact_tile.hpp"

#include <glm/packing.hpp>

#include "render/core/cache.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/species/recipe.hpp"
#include "render/species/variant_choice.hpp"
#include "shaders/mesh_choice.h"

namespace verdure {
namespace {

/// No blot reaches further than this from its plant's foot.
constexpr float kReachMetres = 8;

/// A dark patch round a line on the ground, which fades to nothing at its radius.
struct Blot {
    vec2 halfLength;
    float radiusMetres;
    float darkness;
};

/// Conifers that are young, or that grew in the open, keep their branches down to the ground.
bool hasLowCrown(const Species& species, int variant, float heightMetres) {
    constexpr float kLowPlantMetres = 5;
    const LifeStage stage = lifeStageOf(species, variant);
    const bool grewInTheOpen = variant >= species.forestVariants && variant < matureVariants(species);
    return heightMetres < kLowPlantMetres ||
           (species.recipe->habit == Habit::Whorled && (stage == LifeStage::Pole || grewInTheOpen));
}

/// A wall hides half of the sky from the ground at its foot, and a thing that overhangs the ground hides
/// more.
Blot blotOf(const Species& species, const gpu::PackedPlant& plant) {
    const vec2 size = glm::unpackHalf2x16(plant.heightAndCrown);
    const vec2 dbhAndYaw = glm::unpackHalf2x16(plant.dbhAndYaw);
    if (species.recipe->habit == Habit::Rubble) return {vec2(0), 0.65F * size.y, 0.45F};
    if (gpu::liesDown(size))
        return {size.y / 2 * vec2(std::cos(dbhAndYaw.y), std::sin(dbhAndYaw.y)), 0.2F + 1.4F * size.x, 0.9F};
    if (species.kind == PlantKind::Object) return {vec2(0), 0.15F + 0.95F * size.y, 0.95F};
    if (hasLowCrown(species, static_cast<int>(gpu::variantOfKind(plant.kind)), size.x))
        return {vec2(0), std::min(0.1F + 0.8F * size.y, kReachMetres), 0.8F};
    return {vec2(0), 0.35F + 0.022F * dbhAndYaw.x, 0.75F};
}

void darken(Grid<float>& light, float cellMetres, vec2 footMetres, const Blot& blot) {
    const vec2 reach = glm::min(glm::abs(blot.halfLength) + blot.radiusMetres, kReachMetres);
    const ivec2 first = glm::max(ivec2(glm::ceil((footMetres - reach) / cellMetres)), 0);
    const ivec2 last = glm::min(ivec2(glm::floor((footMetres + reach) / cellMetres)), gpu::kTileCells);
    const vec2 along = blot.halfLength / std::max(glm::dot(blot.halfLength, blot.halfLength), 1e-6F);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const vec2 offset = vec2(x, y) * cellMetres - footMetres;
            const vec2 aside = offset - blot.halfLength * glm::clamp(glm::dot(offset, along), -1.0F, 1.0F);
            const float within = saturate(1 - glm::dot(aside, aside) / square(blot.radiusMetres));
            light.at(x, y) *= 1 - blot.darkness * square(within);
        }
    }
}

ContactTile makeTile(const Placement& placement, const Quad& quad, const Box2& around) {
    const Scene& scene = placement.scene();
    const auto cellMetres = static_cast<float>(quad.sizeMetres() / gpu::kTileCells);
    Grid<float> light(ivec2(gpu::kTileCells + 1), 1);
    for (const auto& tile : plantTilesOver(placement, around, /*withUndergrowth=*/true)) {
        const vec2 corner = tile->key.quad.origin() - quad.origin();
        for (const gpu::PackedPlant& plant : tile->plants) {
            darken(light, cellMetres, corner + kPlantQuadMetres * glm::unpackUnorm2x16(plant.position),
                   blotOf(scene.species[gpu::speciesOfKind(plant.kind)], plant));
        }
    }
    ContactTile contacts{Grid<uint8_t>(light.size())};
    std::ranges::transform(light.values(), contacts.light.values().begin(),
                           [](float share) { return static_cast<uint8_t>(255.5F * share); });
    return contacts;
}

}  // namespace

std::shared_ptr<const ContactTile> contactTileOf(const Placement& placement, const Quad& quad) {
    static Cache<TileKey, ContactTile> cache("contact_tiles");
    const Box2 around = quad.box().grown(kReachMetres);
    return cache.get({hashValues(revisionWithin(placement.scene(), around), placement.seed()), quad},
                     [&] { return makeTile(placement, quad, around); });
}

}  // namespace verdure
