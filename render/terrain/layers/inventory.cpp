#include "render/terrain/layers/layers.hpp"

#include <utility>

#include "render/scene/inventory.hpp"

namespace verdure {
namespace {

/// On lattices this coarse, a crown counts wholly for the nearest point.
constexpr double kCoarseMetres = 12;
constexpr double kLeastSpreadMetres = 4;
constexpr float kLowestVigour = 0.02F;
/// Less crown than this share of the ground is only the rounding of the running sums.
constexpr double kLeastCrowns = 1e-5;

/// Each holds its crowns for one square metre of ground.
using CrownLattice = Grid<CrownSums>;

void gatherCrowns(const TreeIndex& trees, const GroundLattice& ground, CrownLattice& crowns) {
    const double side =
        std::max(std::exp2(std::round(std::log2(ground.spacingMetres / 2))), TreeIndex::kCellMetres);
    for (size_t index = 0; index < ground.points.size(); ++index) {
        const dvec2 centre = glm::round(ground.points[index] / side) * side;
        for (const dvec2 step : {dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
            crowns.values()[index].terms +=
                trees.crownsIn(centre - side * step, side).terms / square(2 * side);
    }
}

double spreadMetres(float crownMetres, double spacingMetres) {
    return std::max({0.7 * crownMetres, 1.5 * spacingMetres, kLeastSpreadMetres});
}

/// With the kernel (1 - r²)², whose integral over the unit disc is π/3.
void spreadCrown(const ListedTree& tree, float blend, const GroundLattice& ground, CrownLattice& crowns) {
    const double radius = spreadMetres(tree.size.crownDiameterMetres, ground.spacingMetres);
    const dvec2 offset = tree.at - ground.points.front();
    const ivec2 first = glm::max(ivec2(glm::ceil((offset - radius) / ground.spacingMetres)), 0);
    const ivec2 last =
        glm::min(ivec2(glm::floor((offset + radius) / ground.spacingMetres)), crowns.size() - 1);
    const dvec4 peak = CrownSums::of(tree, blend).terms * 3.0 / (kPi * square(radius));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const dvec2 apart = (dvec2(x, y) * ground.spacingMetres - offset) / radius;
            crowns.at(x, y).terms += peak * square(std::max(1 - glm::dot(apart, apart), 0.0));
        }
    }
}

void spreadCrowns(const Inventory& inventory, const GroundLattice& ground, CrownLattice& crowns) {
    constexpr double kSide = 4 * TreeIndex::kCellMetres;
    const Box2 reach = Box2{ground.points.front(), ground.points.back()}.grown(
        spreadMetres(inventory.widestCrownMetres, ground.spacingMetres));
    const ivec2 first(glm::floor(reach.min / kSide));
    const ivec2 last(glm::floor(reach.max / kSide));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            for (const ListedTree& tree : inventory.trees.treesIn(dvec2(x, y) * kSide, kSide))
                spreadCrown(tree, inventory.blends[tree.species], ground, crowns);
        }
    }
}

CrownLattice crownsOn(const Inventory& inventory, const GroundLattice& ground) {
    CrownLattice crowns(ground.heights.size());
    if (ground.spacingMetres < kCoarseMetres) {
        spreadCrowns(inventory, ground, crowns);
    } else {
        gatherCrowns(inventory.trees, ground, crowns);
    }
    return crowns;
}

float withCrowns(float cover, const CrownSums& crowns) {
    if (crowns.squareMetres() < kLeastCrowns) return cover;
    return std::min(cover + (1 - cover) * coverOfCrowns(crowns.squareMetres()), kMaxCover);
}

struct CanopySample {
    bool onData;
    float wooded;        ///< The share of the cells around that hold a height.
    float heightMetres;  ///< Their mean.
};

std::vector<CanopySample> canopyAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<CanopySample> samples(points.size());
    if (!scene.canopy) return samples;
    const std::vector<float> outside = scene.canopy->metresOutside(points, spacingMetres, {0, 1});
    for (size_t index = 0; index < points.size(); ++index) samples[index].onData = outside[index] <= 0;
    if (scene.inventory->canopyGivesTrees || std::ranges::none_of(samples, &CanopySample::onData))
        return samples;
    const auto values = scene.canopy->linear(points, spacingMetres);
    for (size_t index = 0; index < points.size(); ++index) {
        if (!samples[index].onData || values[index].positive < 0.01F) continue;
        samples[index].wooded = values[index].positive;
        samples[index].heightMetres = values[index].value / values[index].positive;
    }
    return samples;
}

/// Low growth is no wood, and a wood ends at its cells' edge unless the spacing is too coarse to show that.
float woodedShare(const CanopySample& canopy, double cellsPerSpacing) {
    const float sharp = glm::smoothstep(0.5F, 0.6F, canopy.wooded);
    return glm::mix(sharp, canopy.wooded, saturate(static_cast<float>(2 * cellsPerSpacing) - 1)) *
           glm::smoothstep(1.0F, 3.0F, canopy.heightMetres);
}

class InventoryLayer final : public LandLayer {
public:
    /// Sets the cover of generated trees under canopy heights and in mapped stands, and clears it where
    /// single trees are known.
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const Inventory& inventory = *scene.inventory;
        const std::vector<CanopySample> canopy = canopyAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index) {
            if (canopy[index].onData && !scene.cover) {
                cover[index] = (scene.landCover ? cover[index] : kClosedCover) *
                               woodedShare(canopy[index], sites.spacingMetres / scene.canopy->cellMetres());
            }
            if (const MappedStand* stand = inventory.standAt(sites.points[index]))
                cover[index] = stand->cover.value_or(cover[index]);
            const bool searched = canopy[index].onData && inventory.canopyGivesTrees;
            if (cover[index] > 0 && (searched || inventory.listedAreas.find(sites.points[index])))
                cover[index] = 0;
        }
    }

    void addCrowns(const Scene& scene, const GroundLattice& ground, std::span<float> cover) const override {
        std::ranges::transform(cover, crownsOn(*scene.inventory, ground).values(), cover.begin(), withCrowns);
    }

    /// Gives stands the heights and species that the inventory has for them, and adds the single trees'
    /// cover.
    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        const std::vector<CanopySample> canopy = canopyAt(scene, ground.points, ground.spacingMetres);
        const CrownLattice crowns = crownsOn(*scene.inventory, ground);
        for (size_t index = 0; index < ground.points.size(); ++index) {
            float& cover = stands.cover.values()[index];
            float& vigour = stands.vigour.values()[index];
            float& blend = stands.blend.values()[index];
            float& usualMetres = stands.usualMetres[index];
            const auto vigourOf = [&](float metres) {
                return glm::clamp(metres / usualMetres, kLowestVigour, kMaxVigour);
            };
            // Where the data are taller than a region's woods can grow, those are scaled up.
            if (scene.flora) usualMetres = std::max(usualMetres, canopy[index].heightMetres / kMaxVigour);
            if (canopy[index].heightMetres > 0) vigour = vigourOf(canopy[index].heightMetres);
            if (const MappedStand* stand = scene.inventory->standAt(ground.points[index])) {
                if (stand->heightMetres > 0) vigour = vigourOf(stand->heightMetres);
                blend = stand->blend;
            }
            const CrownSums& listed = crowns.values()[index];
            if (listed.squareMetres() < kLeastCrowns) continue;
            const float generated = std::exchange(cover, withCrowns(cover, listed));
            const float share = saturate(1 - generated / cover);
            vigour = glm::mix(vigour, vigourOf(listed.heightMetres()), share);
            blend = glm::mix(blend, listed.blend(), share);
        }
        if (!resolvesShelter(ground)) stands.shelter = stands.cover;
    }
};

}  // namespace

LayerPointer inventoryLayer() {
    return std::make_shared<InventoryLayer>();
}

}  // namespace verdure
