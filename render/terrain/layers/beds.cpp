#include "render/terrain/layers/layers.hpp"

#include <numeric>

namespace verdure {
namespace {

/// What does not last under water gives way to silt, sand and pebbles.
GroundShares bedOf(GroundShares ground) {
    for (const GroundKind kind : {GroundKind::Turf, GroundKind::Litter, GroundKind::Snow})
        ground[indexOf(kind)] = 0;
    const float rest = saturate(1 - std::accumulate(ground.begin(), ground.end(), 0.0F));
    ground[indexOf(GroundKind::Soil)] += 0.25F * rest;
    ground[indexOf(GroundKind::Sand)] += 0.35F * rest;
    ground[indexOf(GroundKind::Scree)] += 0.4F * rest;
    return ground;
}

void drown(Land& land, float depthMetres) {
    constexpr float kStrandMetres = 0.3F;
    if (depthMetres <= -kStrandMetres) return;
    const float washed = glm::smoothstep(-kStrandMetres, -0.06F, depthMetres);
    land.blendGround(bedOf(land.ground),
                     washed * saturate(1 - land.uses.marshy()));  // A marsh keeps its mud.
    land.grass *= 1 - washed;
    land.flowers *= 1 - washed;
    land.shrubs *= 1 - washed;
}

class BedLayer final : public LandLayer {
public:
    void paint(const Scene& /*scene*/, const LandSites& sites, std::span<Land> lands) const override {
        for (size_t index = 0; index < lands.size(); ++index)
            drown(lands[index], sites.waterDepthsMetres[index]);
    }
};

}  // namespace

LayerPointer bedLayer() {
    return std::make_shared<BedLayer>();
}

}  // namespace verdure
