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

/// Pools do not show on a lattice that is coarser than this.
constexpr double kCoarsestMetres = 12;

/// The shares of the land at one point that are marsh, each from 0 to 1.
struct Marsh {
    float wetland;
    float mangrove;
    float tidal;  ///< The part of the mangrove that a planet's region gives. It alone is level at every
                  ///< scale, and has creeks.
};

/// The boxes of a planet's ground that hold its tidal regions.
std::vector<Box2> tidalBoxesOf(const Scene& scene) {
    constexpr double kBorderDegrees = 0.5;
    std::vector<Box2> boxes;
    for (const Region* region : scene.regions->regions()) {
        for (size_t index = 0; scene.planet && region->setting.tidal > 0 && index < region->outlines.size();
             ++index) {
            std::ranges::copy(
                scene.ground->boxesUnder(boundsOf(region->outlines[index]).grown(kBorderDegrees),
                                         scene.ground->groundFromLonLat),
                std::back_inserter(boxes));
        }
    }
    return boxes;
}

bool isDry(std::span<const Marsh> marsh) {
    return std::ranges::all_of(marsh,
                               [](const Marsh& shares) { return shares.wetland + shares.mangrove == 0; });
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
    explicit MarshLayer(const Scene& scene) : tidalBoxes_(tidalBoxesOf(scene)) {}

    /// Water lies level, so a marsh has no hummocks, and mangroves are at the level of the sea.
    void shapeGround(const Scene& scene, const GroundInTheMaking& ground) const override {
        if (ground.spacingMetres >= kCoarsestMetres && !nearsTide(ground.points)) return;
        const std::vector<Marsh> marsh = marshAt(scene, ground.points, ground.spacingMetres);
        // A DEM that is higher than the tide has the last word, but a planet's relief is only made up.
        const float tidalMetres = scene.planet ? 30 : 4;
        const auto shown =
            static_cast<float>(1 - glm::smoothstep(3.0, kCoarsestMetres, ground.spacingMetres));
        for (size_t index = 0; index < marsh.size(); ++index) {
            float& height = ground.heights[index];
            height *= 1 - saturate(2 * std::max(shown * marsh[index].mangrove, marsh[index].tidal)) *
                              (1 - glm::smoothstep(tidalMetres, 2 * tidalMetres, height));
            ground.roughness[index] *=
                1 - shown * saturate(2 * (marsh[index].wetland + marsh[index].mangrove));
        }
    }

    /// The far canopy is drawn on the ground and not on water, so pools dry up before the trees fade into it.
    void addWater(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> depthsMetres) const override {
        if (spacingMetres >= kCoarsestMetres && !nearsTide(points)) return;
        const std::vector<Marsh> marsh = marshAt(scene, points, spacingMetres);
        if (isDry(marsh)) return;
        const std::vector<float> noise =
            scene.ground->noiseAt(points, hashOf(scene.file.seed, 0x9001), {70, 5, 0.6F}, spacingMetres);
        const std::vector<float> creeks = creeksAt(scene, points, spacingMetres);
        const auto unseen = static_cast<float>(glm::smoothstep(3.0, kCoarsestMetres, spacingMetres));
        for (size_t index = 0; index < marsh.size(); ++index) {
            const auto [wetland, mangrove, tidal] = marsh[index];
            const float pools = kPoolsInWetland * wetland + kPoolsInMangrove * mangrove;
            const float pool = std::min(0.5F * (normalQuantile(pools) - noise[index]), 0.55F) -
                               2 * kDryMetres * square(unseen);
            const float creek = creeks[index] - 2 * kDryMetres * (1 - tidal);
            if (pools > 0) depthsMetres[index] = std::max({depthsMetres[index], pool, creek});
        }
    }

    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        constexpr float kMangroveCover = 0.85F;
        if (scene.cover || !nearsTide(sites.points)) return;
        const std::vector<Marsh> marsh = marshAt(scene, sites.points, sites.spacingMetres);
        if (isDry(marsh)) return;
        const std::vector<float> creeks = creeksAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < marsh.size(); ++index)
            cover[index] =
                glm::mix(cover[index], kMangroveCover * saturate(0.8F - creeks[index]), marsh[index].tidal);
    }

    /// The beds of its pools are mud, and so is all the ground under mangroves.
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        constexpr GroundShares kMud{0, 0.6F, 0.4F};
        const std::vector<Marsh> marsh = marshAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < marsh.size(); ++index) {
            Land& land = lands[index];
            const float wetland = marsh[index].wetland;
            const float mangrove = marsh[index].mangrove;
            land.blendGround(
                kMud, saturate(mangrove +
                               wetland * glm::smoothstep(-0.35F, -0.25F, sites.waterDepthsMetres[index])));
            land.uses[static_cast<size_t>(LandUse::Wetland)] = wetland;
            land.uses[static_cast<size_t>(LandUse::Mangrove)] = mangrove;
            for (float* share : {&land.grass, &land.flowers, &land.shrubs}) *share *= 1 - mangrove;
        }
    }

private:
    bool nearsTide(std::span<const dvec2> points) const {
        return std::ranges::any_of(tidalBoxes_,
                                   [&](const Box2& box) { return box.overlaps(boundsOf(points)); });
    }

    /// How far each point is wetland, and how far mangrove. A planet's classes cannot tell the two apart, so
    /// there the wild land of a tidal region is all mangrove.
    std::vector<Marsh> marshAt(const Scene& scene, std::span<const dvec2> points,
                               double spacingMetres) const {
        const std::vector<ClassTraits> traits = classTraitsAt(scene, points, spacingMetres);
        const Settings settings =
            nearsTide(points) ? scene.regions->settingsAt(points, spacingMetres) : Settings();
        std::vector<Marsh> marsh(points.size());
        for (size_t index = 0; index < marsh.size(); ++index) {
            const UseShares& uses = traits[index].uses;
            const float tidal =
                settings.empty()
                    ? 0
                    : settings[index].tidal * (1 - glm::smoothstep(0.2F, 0.5F, uses.farmedOrBuilt()));
            marsh[index] = {uses.of(LandUse::Wetland) * (1 - tidal),
                            std::max(uses.of(LandUse::Mangrove), tidal), tidal};
        }
        return marsh;
    }

    std::vector<Box2> tidalBoxes_;
};

}  // namespace

LayerPointer marshLayer(const Scene& scene) {
    return std::make_shared<MarshLayer>(scene);
}

}  // namespace verdure
