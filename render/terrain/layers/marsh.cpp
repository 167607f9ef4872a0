// Marshes with their pools, and mangroves that stand in the tide.
#include <algorithm>

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

/// The shares of each that are under shallow water.
constexpr float kPoolsInWetland = 0.2F;
constexpr float kPoolsInMangrove = 0.85F;

/// How far each point is wetland, and how far mangrove. A planet's classes cannot tell the two apart, so
/// there the wild land of a tidal region is all mangrove.
std::vector<vec2> marshAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<vec2> marsh;
    for (const ClassTraits& traits : classTraitsAt(scene, points, spacingMetres))
        marsh.emplace_back(traits.uses.of(LandUse::Wetland), traits.uses.of(LandUse::Mangrove));
    if (!scene.planet) return marsh;
    const std::vector<Setting> settings = scene.regions->settingsAt(points, spacingMetres);
    if (std::ranges::all_of(settings, [](const Setting& setting) { return setting.tidal == 0; }))
        return marsh;
    const std::vector<ClassTraits> traits = classTraitsAt(scene, points, spacingMetres);
    for (size_t index = 0; index < marsh.size(); ++index) {
        const float tidal =
            settings[index].tidal * (1 - glm::smoothstep(0.2F, 0.5F, traits[index].uses.farmedOrBuilt()));
        marsh[index] = {marsh[index].x * (1 - tidal), std::max(marsh[index].y, tidal)};
    }
    return marsh;
}

bool isDry(std::span<const vec2> marsh) {
    return std::ranges::all_of(marsh, [](vec2 shares) { return shares == vec2(0); });
}

/// The depth of the creeks that wind through a planet's mangroves. Other scenes have the real ones in their
/// classes.
std::vector<float> creeksAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    if (!scene.planet) return std::vector(points.size(), -kDryMetres);
    std::vector<float> depths =
        scene.ground->noiseAt(points, hashOf(scene.file.seed, 0xc4ee), {1100, 4, 0.42F}, spacingMetres);
    const auto unseen = static_cast<float>(kDryMetres * glm::smoothstep(40.0, 120.0, spacingMetres));
    for (float& depth : depths) depth = std::max(2.6F - 22 * std::abs(depth) - 2 * unseen, -kDryMetres);
    return depths;
}

class MarshLayer final : public LandLayer {
public:
    /// Water lies level, so a marsh has no hummocks, and mangroves are at the level of the sea.
    void shapeGround(const Scene& scene, const GroundInTheMaking& ground) const override {
        const std::vector<vec2> marsh = marshAt(scene, ground.points, ground.spacingMetres);
        // A DEM that is higher than the tide has the last word, but a planet's relief is only made up.
        const float tidalMetres = scene.planet ? 30 : 4;
        for (size_t index = 0; index < marsh.size(); ++index) {
            float& height = ground.heights[index];
            height *= 1 - saturate(2 * marsh[index].y) *
                              (1 - glm::smoothstep(tidalMetres, 2 * tidalMetres, height));
            ground.roughness[index] *= 1 - saturate(2 * (marsh[index].x + marsh[index].y));
        }
    }

    /// The far canopy is drawn on the ground and not on water, so pools dry up before the trees fade into it.
    void addWater(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> depthsMetres) const override {
        const std::vector<vec2> marsh = marshAt(scene, points, spacingMetres);
        if (isDry(marsh)) return;
        const std::vector<float> noise =
            scene.ground->noiseAt(points, hashOf(scene.file.seed, 0x9001), {70, 5, 0.6F}, spacingMetres);
        const std::vector<float> creeks = creeksAt(scene, points, spacingMetres);
        const auto unseen = static_cast<float>(glm::smoothstep(3.0, 12.0, spacingMetres));
        for (size_t index = 0; index < marsh.size(); ++index) {
            const auto [wetland, mangrove] = std::pair(marsh[index].x, marsh[index].y);
            const float pools = kPoolsInWetland * wetland + kPoolsInMangrove * mangrove;
            const float pool =
                std::min(0.5F * (normalQuantile(pools) - noise[index]), 0.55F) - unseen * mangrove;
            const float creek = creeks[index] - 2 * kDryMetres * (1 - mangrove);
            if (pools > 0) depthsMetres[index] = std::max({depthsMetres[index], pool, creek});
        }
    }

    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        constexpr float kMangroveCover = 0.85F;
        if (!scene.planet || scene.cover) return;
        const std::vector<vec2> marsh = marshAt(scene, sites.points, sites.spacingMetres);
        if (isDry(marsh)) return;
        const std::vector<float> creeks = creeksAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < marsh.size(); ++index)
            cover[index] =
                glm::mix(cover[index], kMangroveCover * saturate(0.8F - creeks[index]), marsh[index].y);
    }

    /// The beds of its pools are mud, and so is all the ground under mangroves.
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        constexpr GroundShares kMud{0, 0.6F, 0.4F};
        const std::vector<vec2> marsh = marshAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < marsh.size(); ++index) {
            Land& land = lands[index];
            const float wetland = marsh[index].x;
            const float mangrove = marsh[index].y;
            land.blendGround(
                kMud, saturate(mangrove +
                               wetland * glm::smoothstep(-0.35F, -0.25F, sites.waterDepthsMetres[index])));
            land.uses[static_cast<size_t>(LandUse::Wetland)] = wetland;
            land.uses[static_cast<size_t>(LandUse::Mangrove)] = mangrove;
            for (float* share : {&land.grass, &land.flowers, &land.shrubs}) *share *= 1 - mangrove;
        }
    }
};

}  // namespace

LayerPointer marshLayer() {
    return std::make_shared<MarshLayer>();
}

}  // namespace verdure
