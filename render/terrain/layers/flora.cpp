// Where each community of a scene's flora grows, and how much of the land its trees cover.
#include "render/scene/land/flora.hpp"

#include "render/core/hash.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

/// A slope that faces the pole is as cool and damp as level ground this much higher, for each unit of
/// gradient.
constexpr float kMetresPerPolewardSlope = 450;
/// Belts reach into each other by about this share of the altitude, up to a limit.
constexpr float kMinglingShare = 0.1F;
constexpr float kMostMinglingMetres = 110;

/// The unit vector towards the nearer pole, as far as the sun keeps to one side of the sky.
vec2 polewardAt(const Scene& scene, dvec2 point) {
    const double latitude = scene.ground->rulingLatitudeDegrees(scene.ground->lonLatFromGround(point));
    return glm::clamp(latitude / 30, -1.0, 1.0) * scene.ground->trueNorthAt(point);
}

/// Conifers and broadleaves each take whole patches, with mixed woods between them. Over a `patch` that is
/// uniform from 0 to 1, the mean is the community's own share. `strays` of the trees ignore the patches.
inline float conifersIn(const Community& community, float patch, float strays) {
    const float share = community.coniferShare;
    const float mixedWidth = 1.8F * std::min(share, 1 - share) + 1e-6F;
    return glm::mix(saturate(0.5F + (patch + share - 1) / mixedWidth), share, strays);
}

/// Where a lattice is too coarse to hold the patches, each of its points must have the mean.
float strayShareOn(const GroundLattice& ground) {
    return glm::mix(0.15F, 1.0F, saturate(static_cast<float>(ground.spacingMetres - 80) / 320));
}

/// The blend of a stand in which the community decides.
inline float blendIn(const Community& community, float patch, float strays) {
    const float conifers = conifersIn(community, patch, strays);
    const float evergreen = community.evergreenShare * saturate(1 - 20 * community.coniferShare);
    return glm::mix(glm::mix(kBroadleafBlend, kConiferBlend, conifers), kTropicalBlend, evergreen);
}

/// The water's depth at each point. There are none where the lattice is too coarse to show a bank.
std::vector<float> depthsForBanks(const Scene& scene, const GroundLattice& ground) {
    constexpr double kCoarsestMetres = 20;
    if (ground.spacingMetres > kCoarsestMetres || scene.planet) return {};
    return waterDepths(scene, ground.points, ground.spacingMetres);
}

class FloraLayer final : public LandLayer {
public:
    explicit FloraLayer(const Scene& scene) : poleward_(scene.planet ? vec2(0) : polewardAt(scene, {})) {}

    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        const std::vector<const Region*> regions = scene.regions->regionsAt(ground.points);
        const std::vector<float> mingling = noiseOn(scene, ground, standSeedOf(scene) + 64, {260, 4, 0.9F});
        const std::vector<float> depths = depthsForBanks(scene, ground);
        stands.communities.resize(regions.size());
        for (size_t index = 0; index < regions.size(); ++index) {
            const float height = ground.heights.values()[index];
            const float felt =
                height +
                kMetresPerPolewardSlope * saturate(height / 600) *
                    glm::clamp(-glm::dot(ground.gradients.values()[index], poleward_), -0.6F, 0.6F) +
                mingling[index] * std::clamp(kMinglingShare * height, 0.0F, kMostMinglingMetres);
            const Site site{*regions[index], felt,
                            !stands.uses.empty() && stands.uses[index].farmedOrBuilt() > 0.5F,
                            !depths.empty() && isBank(scene, depths[index] - 0.5F * mingling[index], height),
                            strayShareOn(ground)};
            settle(scene, site, index, stands);
        }
    }

private:
    struct Site {
        const Region& region;
        float feltMetres;  ///< The altitude whose belt grows here.
        bool settled;
        bool onBank;
        float strayShare;
    };

    /// The trees of fresh water keep away from the sea, and from the tarns of the highest woods.
    static bool isBank(const Scene& scene, float depthMetres, float heightMetres) {
        constexpr float kHighestBankMetres = 2.2F;
        return depthMetres > -kHighestBankMetres &&
               heightMetres > scene.seaMetres.value_or(-1e5F) + 2 * kHighestBankMetres &&
               heightMetres < scene.file.forest.treeLineMetres.value_or(1e5) - 500;
    }

    static uint32_t communityAt(const Flora& flora, const Site& site) {
        if (site.settled) return flora.gardensOf(site.region);
        return site.onBank ? flora.byWaterOf(site.region) : flora.beltOf(site.region, site.feltMetres);
    }

    /// The classes have set the blend as far as they choose a kind of tree, and the community does the rest.
    static void settle(const Scene& scene, const Site& site, size_t index, StandLattice& stands) {
        constexpr float kMixedWidth = kConiferBlend - kBroadleafBlend;
        float& blend = stands.blend.values()[index];
        const float open = saturate((stands.blendWidths[index] - kMixedWidth) / (1 - kMixedWidth));
        const std::optional<uint32_t> named = open < 0.5F ? scene.flora->namedAt(blend) : std::nullopt;
        stands.communities[index] = named.value_or(communityAt(*scene.flora, site));
        const Community& community = scene.flora->communities()[stands.communities[index]];
        stands.usualMetres[index] =
            static_cast<float>(scene.file.forest.heightScale) * community.heightMetres;
        if (named) return;
        const float broadleaves = glm::mix(kBroadleafBlend, kTropicalBlend, community.evergreenShare);
        const float stated = blend <= kBroadleafBlend + 0.01F ? broadleaves : std::min(blend, kConiferBlend);
        blend = glm::mix(stated, blendIn(community, blend, site.strayShare), open);
    }

    vec2 poleward_;  ///< On a planet, whose relief is made up, the aspect is left out.
};

/// Land cover knows that there are trees, but not how far apart drought keeps them, nor that its shrubland
/// has a few. Its cells on a planet are so wide that their grassland has the region's woods too.
class FloraCoverLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        constexpr float kMostAmongShrubs = 0.05F;
        const std::vector<ClassTraits> traits = classTraitsAt(scene, sites.points, sites.spacingMetres);
        const Settings settings = scene.regions->settingsAt(sites.points, sites.spacingMetres);
        const std::vector<const Region*> regions = scene.regions->regionsAt(sites.points);
        for (size_t index = 0; index < cover.size(); ++index) {
            const ClassTraits& classes = traits[index];
            const float usual = regions[index]->coverAt(sites.heights[index]);
            const float wild = classes.uses.wild();
            const float unseen =
                scene.planet ? 0.7F * settings[index].scatteredShare() * usual * saturate(3 * classes.grass)
                             : std::min(usual, kMostAmongShrubs) * saturate(3 * classes.shrubs);
            const float thinning =
                0.5F * classes.classed * wild * glm::smoothstep(0.55F, 0.9F, settings[index].climate.dryness);
            cover[index] = std::max(cover[index] * (1 - thinning), wild * unseen);
        }
    }
};

}  // namespace

LayerPointer floraLayer(const Scene& scene) {
    return std::make_shared<FloraLayer>(scene);
}

LayerPointer floraCoverLayer() {
    return std::make_shared<FloraCoverLayer>();
}

}  // namespace verdure
