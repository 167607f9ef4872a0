#include "render/plants/plant_producer.hpp"

#include <glm/packing.hpp>

#include "render/core/cache.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/terrain/stand_field.hpp"
#include "shaders/records.h"

namespace verdure {
namespace {

static_assert(PlantLayer{gpu::kForestLayer} == PlantLayer::Forest &&
              PlantLayer{gpu::kPlacedLayer} == PlantLayer::Placed &&
              PlantLayer{gpu::kUndergrowthLayer} == PlantLayer::Undergrowth);

gpu::PackedPlant pack(const SitedPlant& sited, const Quad& quad) {
    const Plant& plant = sited.plant;
    const PlantLayer drawnAs =
        plant.fallen ? PlantLayer::Undergrowth : plant.id.layer;  // Which lies on the slope.
    return {.position = glm::packUnorm2x16((plant.ground - quad.origin()) / quad.sizeMetres()),
            .elevationMetres = plant.elevationMetres,
            .heightAndCrown = glm::packHalf2x16({plant.size.heightMetres, plant.size.crownDiameterMetres}),
            .dbhAndYaw = glm::packHalf2x16({plant.size.dbhCentimetres, plant.yawRadians}),
            .leanAndGround = glm::packSnorm4x8({plant.lean / gpu::kMaxLean, vec2(plant.groundNormal)}),
            .stand = glm::packUnorm4x8({sited.stand.shelter, sited.stand.vigour / kMaxVigour, 0, 0}),
            .kind = gpu::plantKind(plant.species, plant.variant, static_cast<uint32_t>(drawnAs)),
            .traits = plant.traits};
}

PlantTile makeTile(const Placement& placement, PlantLayer layer, const TileKey& key) {
    const std::vector<SitedPlant> plants = plantsInTileOrder(placement, layer, key.quad);
    PlantTile tile{.key = key};
    tile.plants.reserve(plants.size());
    const double mostUnitsPerMetre = placement.scene().ground->shape().mostUnitsPerMetre;
    std::set<Variant> variants;
    for (const SitedPlant& sited : plants) {
        const Plant& plant = sited.plant;
        tile.plants.push_back(pack(sited, key.quad));
        variants.insert({plant.species, plant.variant});
        const dvec3 foot(plant.ground - key.quad.origin(), plant.elevationMetres);
        const double reach = mostUnitsPerMetre *
                             gpu::plantReachMetres(plant.size.heightMetres, plant.size.crownDiameterMetres);
        const vec2 lean = glm::clamp(plant.lean, -gpu::kMaxLean, gpu::kMaxLean);
        const dvec3 top =
            foot + dvec3(mostUnitsPerMetre * dvec2(lean), 1.05) * double{plant.size.heightMetres};
        for (const dvec3& end : {foot - dvec3(0, 0, 1), top}) {
            tile.bounds.add(end - dvec3(reach, reach, 0));
            tile.bounds.add(end + dvec3(reach, reach, 0));
        }
        tile.largestMetres =
            std::max({tile.largestMetres, plant.size.heightMetres, plant.size.crownDiameterMetres});
    }
    tile.variants.assign(variants.begin(), variants.end());
    return tile;
}

}  // namespace

std::vector<SitedPlant> plantsInTileOrder(const Placement& placement, PlantLayer layer, const Quad& quad) {
    std::vector<SitedPlant> plants = placement.plantsIn(layer, quad);
    std::stable_sort(plants.begin(), plants.end(), [](const SitedPlant& a, const SitedPlant& b) {
        return mixBits(a.plant.traits) < mixBits(b.plant.traits);
    });
    return plants;
}

std::shared_ptr<const PlantTile> plantTileOf(const Placement& placement, PlantLayer layer, const Quad& quad) {
    static Cache<TileKey, PlantTile> cache("plant_tiles");
    const TileKey key{hashValues(revisionWithin(placement.scene(), quad.box()), placement.seed(), layer),
                      quad};
    return cache.get(key, [&] { return makeTile(placement, layer, key); });
}

}  // namespace verdure
