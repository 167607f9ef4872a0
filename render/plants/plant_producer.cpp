#include "render/plants/plant_producer.hpp"

#include <meshoptimizer.h>
#include <glm/packing.hpp>

#include <numeric>
#include "render/core/cache.hpp"
#include "render/core/lanes.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/terrain/stand_field.hpp"
#include "shaders/records.h"

namespace verdure {
namespace {

static_assert(PlantLayer{gpu::kForestLayer} == PlantLayer::Forest &&
              PlantLayer{gpu::kPlacedLayer} == PlantLayer::Placed &&
              PlantLayer{gpu::kUndergrowthLayer} == PlantLayer::Undergrowth);

// GLM's functions for these have branches, and cost a tenth of placing a tree.
uint32_t halves(float low, float high) {
    return meshopt_quantizeHalf(low) | uint32_t{meshopt_quantizeHalf(high)} << 16;
}

uint32_t units(vec2 values, int bits) {
    return meshopt_quantizeUnorm(values.x, bits) |
           static_cast<uint32_t>(meshopt_quantizeUnorm(values.y, bits)) << bits;
}

uint32_t signedBytes(vec2 values) {
    const auto byteOf = [](float value) {
        return static_cast<uint32_t>(
                   meshopt_quantizeUnorm((128 + 127 * glm::clamp(value, -1.0F, 1.0F)) / 255, 8)) ^
               128U;
    };
    return byteOf(values.x) | byteOf(values.y) << 8;
}

gpu::PackedPlant pack(const SitedPlant& sited, PlantLayer layer, dvec2 quadOrigin) {
    const Plant& plant = sited.plant;
    // Of the layers, only the undergrowth lies on the slope.
    const PlantLayer drawnAs = plant.fallen || isUndergrowth(layer) ? PlantLayer::Undergrowth : layer;
    return {.position = units((plant.ground - quadOrigin) / double{kPlantQuadMetres}, 16),
            .elevationMetres = plant.elevationMetres,
            .heightAndCrown = halves(plant.size.heightMetres, plant.size.crownDiameterMetres),
            .dbhAndYaw = halves(plant.size.dbhCentimetres, plant.yawRadians),
            .leanAndGround = signedBytes(plant.lean / gpu::kMaxLean) | signedBytes(plant.groundNormal) << 16,
            .stand = units({sited.stand.shelter, sited.stand.vigour / kMaxVigour}, 8) |
                     halves(0, sited.stand.vigour * sited.stand.usualMetres),
            .kind = gpu::plantKind(plant.species, plant.variant, static_cast<uint32_t>(drawnAs)),
            .traits = plant.traits};
}

/// Each plant's index, under its turn, in the order of the turns. They are spread evenly below `share`, so
/// dealing them into 256 piles leaves little for a comparison sort to do.
std::vector<uint64_t> inTurn(std::span<const SitedPlant> plants, float share) {
    const auto pileOf = [&](float turn) { return static_cast<size_t>(255 * turn / share); };
    std::array<uint32_t, 257> starts{};
    for (const SitedPlant& sited : plants) ++starts[1 + pileOf(turnOf(sited.plant.id))];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<uint64_t> order(plants.size());
    for (size_t index = 0; index < plants.size(); ++index) {
        const float turn = turnOf(plants[index].plant.id);
        order[starts[pileOf(turn)]++] = uint64_t{std::bit_cast<uint32_t>(turn)} << 32 | index;
    }
    for (auto next = order.begin(); next != order.end(); ++next) {
        for (auto at = next; at != order.begin() && at[-1] > at[0]; --at) std::iter_swap(at - 1, at);
    }
    return order;
}

/// The side of a square as large as a plant looks from the side, from its height and crown as they are
/// packed.
/// A log counts only for a short length, since it vanishes once it is too thin.
float sideMetres(uint32_t heightAndCrown) {
    const vec2 size = glm::unpackHalf2x16(heightAndCrown);
    return std::sqrt(size.x * std::min(size.y, 3 * size.x));
}

std::vector<uint64_t> largestFirst(std::span<const SitedPlant> plants) {
    std::vector<uint64_t> order(plants.size());
    for (size_t index = 0; index < plants.size(); ++index) {
        const PlantSize& size = plants[index].plant.size;
        const float side = sideMetres(halves(size.heightMetres, size.crownDiameterMetres));
        order[index] = uint64_t{~std::bit_cast<uint32_t>(side)} << 32 | index;
    }
    std::ranges::sort(order);
    return order;
}

/// The low half of each number is a plant's index.
std::vector<uint64_t> tileOrderOf(std::span<const SitedPlant> plants, PlantLayer layer, float share) {
    return isUndergrowth(layer) ? largestFirst(plants) : inTurn(plants, share);
}

/// In ground units from a quad's origin, and metres up.
Box3 reachOf(std::span<const SitedPlant> plants, dvec2 origin, float mostUnitsPerMetre) {
    Floats low = Floats{} + std::numeric_limits<float>::infinity();
    Floats high = -low;
    for (const auto& [plant, stand] : plants) {
        const vec2 place(plant.ground - origin);
        const float height = plant.size.heightMetres;
        const float reach = mostUnitsPerMetre * gpu::plantReachMetres(height, plant.size.crownDiameterMetres);
        const vec2 top =
            place + mostUnitsPerMetre * height * glm::clamp(plant.lean, -gpu::kMaxLean, gpu::kMaxLean);
        const Floats least{std::min(place.x, top.x) - reach, std::min(place.y, top.y) - reach,
                           plant.elevationMetres - 1};
        const Floats most{std::max(place.x, top.x) + reach, std::max(place.y, top.y) + reach,
                          plant.elevationMetres + 1.05F * height};
        low = least < low ? least : low;
        high = most > high ? most : high;
    }
    return {vectorOf(low), vectorOf(high)};
}

PlantTile makeTile(const Placement& placement, PlantLayer layer, const TileKey& key, Portion portion) {
    const std::vector<SitedPlant> plants = placement.plantsIn(layer, key.quad, portion);
    const dvec2 origin = key.quad.origin();
    PlantTile tile{.key = key, .withOvertopped = portion.withOvertopped};
    tile.bounds =
        reachOf(plants, origin, static_cast<float>(placement.scene().ground->shape().mostUnitsPerMetre));
    tile.plants.reserve(plants.size());
    // Each bit stands for a variant.
    std::vector<uint64_t> variantsBySpecies(placement.scene().species.size());
    for (const uint64_t place : tileOrderOf(plants, layer, portion.share)) {
        const SitedPlant& sited = plants[static_cast<uint32_t>(place)];
        const Plant& plant = sited.plant;
        tile.plants.push_back(pack(sited, layer, origin));
        variantsBySpecies.at(plant.species) |= uint64_t{1} << plant.variant;
        tile.largestMetres =
            std::max(tile.largestMetres, std::max(plant.size.heightMetres, plant.size.crownDiameterMetres));
    }
    for (size_t species = 0; species < placement.scene().species.size(); ++species) {
        for (uint64_t bits = variantsBySpecies.at(species); bits != 0; bits &= bits - 1)
            tile.variants.push_back(
                {static_cast<uint16_t>(species), static_cast<uint16_t>(std::countr_zero(bits))});
    }
    return tile;
}

}  // namespace

PlantStance::PlantStance(const gpu::PackedPlant& plant, const Quad& quad)
    : ground(quad.origin() + dvec2(kPlantQuadMetres * glm::unpackUnorm2x16(plant.position))),
      elevationMetres(plant.elevationMetres),
      size{glm::unpackHalf2x16(plant.heightAndCrown).x, glm::unpackHalf2x16(plant.heightAndCrown).y,
           glm::unpackHalf2x16(plant.dbhAndYaw).x},
      lean(gpu::kMaxLean * vec2(glm::unpackSnorm4x8(plant.leanAndGround))) {}

size_t countLargeEnough(const PlantTile& tile, double pixelsPerMetre) {
    constexpr double kSmallestPixels = 2.5;
    const auto shows = [&](const gpu::PackedPlant& plant) {
        return sideMetres(plant.heightAndCrown) * pixelsPerMetre >= kSmallestPixels;
    };
    return std::ranges::partition_point(tile.plants, shows) - tile.plants.begin();
}

std::vector<SitedPlant> plantsInTileOrder(const Placement& placement, PlantLayer layer, const Quad& quad,
                                          bool withOvertopped) {
    const std::vector<SitedPlant> plants =
        placement.plantsIn(layer, quad, {.withOvertopped = withOvertopped});
    std::vector<SitedPlant> sorted;
    sorted.reserve(plants.size());
    for (const uint64_t key : tileOrderOf(plants, layer, 1))
        sorted.push_back(plants[static_cast<uint32_t>(key)]);
    return sorted;
}

std::shared_ptr<const PlantTile> plantTileOf(const Placement& placement, PlantLayer layer, const Quad& quad,
                                             Portion portion) {
    static Cache<TileKey, PlantTile> cache("plant_tiles");
    const TileKey key{hashValues(revisionWithin(placement.scene(), quad.box()), placement.seed(), layer,
                                 portion.share, portion.withOvertopped),
                      quad};
    return cache.get(key, [&] { return makeTile(placement, layer, key, portion); });
}

std::vector<std::shared_ptr<const PlantTile>> plantTilesOver(const Placement& placement, const Box2& box,
                                                             bool withUndergrowth) {
    std::vector layers{PlantLayer::Forest};
    if (!placement.scene().file.plants.empty()) layers.push_back(PlantLayer::Placed);
    if (placement.scene().edits) layers.push_back(PlantLayer::Edited);
    if (withUndergrowth) layers.insert(layers.end(), {PlantLayer::Undergrowth, PlantLayer::Scrub});
    const Quad first = Quad::containing(box.min, kPlantLevel);
    const Quad last = Quad::containing(box.max, kPlantLevel);
    std::vector<std::shared_ptr<const PlantTile>> tiles;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            for (const PlantLayer layer : layers)
                tiles.push_back(plantTileOf(placement, layer, {kPlantLevel, x, y}));
        }
    }
    return tiles;
}

}  // namespace verdure
