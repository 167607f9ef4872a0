#include "render/terrain/layers/layers.hpp"

#include "render/core/hash.hpp"
#include "render/scene/land/planet.hpp"
#include "render/scene/land/region_map.hpp"

namespace verdure {
namespace {

constexpr float kWoodsCover = 0.88F;
constexpr double kWoodsMetres = 2400;
/// The rest of the trees stand scattered.
constexpr float kGatheredShare = 0.85F;

/// The woods keep the mean cover, but stay below the tree line and off cliffs.
class PlanetWoodsLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const uint32_t seed = hashOf(scene.file.seed, 0xc0fe);
        // Detail too fine for the spacing turns a sharp edge into a gradual one.
        const float edge = 0.2F + std::min(1.5F, static_cast<float>(5 * sites.spacingMetres / kWoodsMetres));
        const float gathered = kGatheredShare * octaveWeight(kWoodsMetres, sites.spacingMetres);
        const std::vector<Landscape> landscapes =
            scene.planet->landscapesAt(sites.points, sites.spacingMetres);
        const Settings settings = scene.regions->settingsAt(sites.points, sites.spacingMetres);
        const std::vector<float> noises =
            scene.ground->noiseAt(sites.points, seed, {kWoodsMetres, 8, 0.66F}, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index) {
            if (cover[index] <= 0) continue;
            const float noise = noises[index];
            const float wooded =
                glm::smoothstep(-edge, edge, normalQuantile(cover[index] / kWoodsCover) - noise);
            const float harshness = glm::smoothstep(
                -260.0F, 90.0F, sites.heights[index] + 45 * noise - landscapes[index].treeLineMetres);
            const float cliff = cliffShareAt(glm::length(sites.gradients[index]) + 0.08F * noise);
            cover[index] = glm::mix(cover[index], std::max(kWoodsCover, cover[index]) * wooded,
                                    gathered * (1 - settings[index].scatteredShare())) *
                           (1 - harshness) * (1 - cliff);
        }
    }

    void shapeStands(const Scene& /*scene*/, const GroundLattice& ground,
                     StandLattice& stands) const override {
        const auto unresolved =
            static_cast<float>(glm::smoothstep(0.0, 0.6, std::sqrt(ground.spacingMetres / kWoodsMetres)));
        allowForUnresolvedGaps(ground, stands, [&](float cover) {
            return unresolved * square(kGatheredShare) * cover * std::max(kWoodsCover - cover, 0.0F);
        });
    }
};

}  // namespace

LayerPointer planetWoodsLayer() {
    return std::make_shared<PlanetWoodsLayer>();
}

}  // namespace verdure
