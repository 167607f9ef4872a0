#include "render/plants/leaf_grid.hpp"

#include <glm/packing.hpp>

#include "render/plants/pattern.hpp"
#include "render/species/growth/crown.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

constexpr float kCellMetres = kPlantQuadMetres / gpu::kSkyCells;
/// The optical depth across the middle of a crown in leaf. It lets about a sixth of the light through.
constexpr float kCrownDepth = 1.8F;
constexpr float kDepthOfBareCrown = 0.35F;

float depthAcross(const Species& species, uint32_t traits, float leaflessShare) {
    const bool bare =
        species.kind == PlantKind::Snag || (species.deciduous && gpu::hasShed(traits, leaflessShare));
    return bare ? kDepthOfBareCrown : kCrownDepth;
}

bool isWithinReach(vec2 centreCells, float radiusCells) {
    constexpr float kFarthestCells = 0.5F * gpu::kSkyCells + gpu::kSkyMarginCells + LeafGrid::kReachCells + 1;
    const vec2 apart = glm::abs(centreCells - 0.5F * LeafGrid::kSide);
    return std::max(apart.x, apart.y) < kFarthestCells + radiusCells;
}

}  // namespace

LeafGrid::LeafGrid(const Placement& placement, const Quad& quad, const SkyRules& rules)
    : rules_(rules), layers_(gpu::kSkyLayers, Grid<float>(ivec2(kSide), 0)) {
    const Box2 around = quad.box().grown(kPlantQuadMetres / 2);
    for (const auto& tile : plantTilesOver(placement, around, /*withUndergrowth=*/false)) {
        const ivec2 step(tile->key.quad.x - quad.x + 1, tile->key.quad.y - quad.y + 1);
        for (const gpu::PackedPlant& plant : tile->plants)
            add(placement.scene().species[gpu::speciesOfKind(plant.kind)], plant, step * gpu::kSkyCells);
    }
}

void LeafGrid::add(const Species& species, const gpu::PackedPlant& plant, vec2 quadCorner) {
    if (species.kind == PlantKind::Object) return;
    const vec2 size = glm::unpackHalf2x16(plant.heightAndCrown);
    const vec2 centre = quadCorner + glm::unpackUnorm2x16(plant.position) * float{gpu::kSkyCells};
    if (!isWithinReach(centre, size.y / 2 / kCellMetres)) return;
    const auto variant = static_cast<int>(gpu::variantOfKind(plant.kind));
    Form form = variant < species.forestVariants ? species.recipe->forest : species.recipe->open;
    if (const std::optional<float> ratio = crownRatioOfVariant(species, variant)) form.crownBase = 1 - *ratio;
    form.size = {size.x, size.y, 0};
    const Crown crown(species.recipe->crown, form, 0);
    const float depthPerMetre =
        depthAcross(species, plant.traits, rules_.leaflessShare) / std::max(size.y, 1.0F);

    for (int index = 0; index < gpu::kSkyLayers; ++index) {
        const float floorMetres = static_cast<float>(index) * rules_.layerMetres;
        const float low = std::max(floorMetres, crown.baseMetres());
        // The top layer takes all that stands above it.
        const float high =
            index + 1 == gpu::kSkyLayers ? size.x : std::min(floorMetres + rules_.layerMetres, size.x);
        if (high <= low) continue;
        const float radiusMetres = crown.meanRadius(crown.levelAt((low + high) / 2));
        addSlice(layers_[index], centre, std::sqrt(kPiF) / 2 * radiusMetres / kCellMetres,
                 depthPerMetre * (high - low));
    }
}

/// A slice of a crown is taken for a square of the same area, whose share of each cell is exact.
void LeafGrid::addSlice(Grid<float>& layer, vec2 centre, float halfSide, float depth) {
    const vec2 low = glm::clamp(centre - halfSide, 0.0F, float{kSide});
    const vec2 high = glm::clamp(centre + halfSide, 0.0F, float{kSide});
    const auto overlap = [](int cell, float from, float to) {
        return std::min(static_cast<float>(cell + 1), to) - std::max(static_cast<float>(cell), from);
    };
    const ivec2 end(glm::ceil(high));
    for (auto y = static_cast<int>(low.y); y < end.y; ++y) {
        const float ofRow = depth * overlap(y, low.y, high.y);
        for (auto x = static_cast<int>(low.x); x < end.x; ++x)
            layer.at(x, y) += ofRow * overlap(x, low.x, high.x);
    }
}

}  // namespace verdure
