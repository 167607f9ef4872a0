#include "render/terrain/layers/layers.hpp"

#include "render/grass/clump_list.hpp"
#include "render/scene/land/grass_map.hpp"

namespace verdure {
namespace {

void mark(Land& land, GrassMap::Sample map) {
    if (map.marked <= 0) return;
    GroundShares ground{};
    ground[indexOf(GroundKind::Turf)] = map.grass;
    ground[indexOf(GroundKind::Soil)] = 1 - map.grass;
    land.blendGround(ground, map.marked);
    land.grass = glm::mix(land.grass, map.grass, map.marked);
    land.flowers = glm::mix(land.flowers, map.flowers, map.marked);
    land.shrubs *= 1 - map.marked;
    land.marked = map.marked;
}

class GrassMapLandLayer final : public LandLayer {
public:
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        for (size_t index = 0; index < lands.size(); ++index)
            mark(lands[index], scene.grassMap->at(sites.points[index], sites.spacingMetres));
    }
};

class GrassMapClearingLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] *= 1 - scene.grassMap->at(sites.points[index], sites.spacingMetres).marked;
    }
};

/// Where no clump stands, the ground should have neither their shade nor their colours.
class ClumpListLayer final : public LandLayer {
public:
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const Box2 listed = scene.clumps->bounds();
        for (size_t index = 0; index < lands.size(); ++index) {
            if (!listed.contains(sites.points[index])) lands[index].grass = lands[index].flowers = 0;
        }
    }
};

}  // namespace

LayerPointer grassMapLayer() {
    return std::make_shared<GrassMapLandLayer>();
}

LayerPointer grassMapClearingLayer() {
    return std::make_shared<GrassMapClearingLayer>();
}

LayerPointer clumpListLayer() {
    return std::make_shared<ClumpListLayer>();
}

}  // namespace verdure
