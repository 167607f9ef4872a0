#include <numeric>
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

/// Gives wild land the region's share of bare soil, flowers and shrubs.
void thinOut(Land& land, const Setting& setting) {
    const float wild = land.uses.wild();
    const float fertile = wild * saturate(3 * land.grass);
    const float unstated = saturate(1 - std::accumulate(land.ground.begin() + 1, land.ground.end(), 0.0F));
    land.sparse = wild * std::max(unstated - setting.grassCover, 0.0F);
    float& turf = land.ground[indexOf(GroundKind::Turf)];
    turf = std::min(turf, unstated - land.sparse);
    land.ground[indexOf(GroundKind::Soil)] += land.sparse;
    land.grass *= 1 - land.sparse;
    land.flowers *= setting.flowers;
    land.shrubs = std::max(land.shrubs, fertile * setting.shrubs);
}

class OpenGroundLayer final : public LandLayer {
public:
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        // A user's own legend or map says just what grows.
        const bool described = (scene.landCover && !scene.landCover->legend.builtIn) || scene.grassMap;
        const Settings settings = scene.regions->settingsAt(sites.points, sites.spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) {
            const Setting& setting = settings[index];
            lands[index].dryness = setting.climate.dryness;
            lands[index].shrubColour = setting.shrubColour;
            if (!described) thinOut(lands[index], setting);
        }
    }
};

}  // namespace

LayerPointer openGroundLayer() {
    return std::make_shared<OpenGroundLayer>();
}

}  // namespace verdure
