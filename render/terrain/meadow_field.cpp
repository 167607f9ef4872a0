#include "render/terrain/meadow_field.hpp"

#include "render/core/hash.hpp"
#include "render/core/lanes.hpp"

namespace verdure {
namespace {

/// On a map's flowers, each kind spreads over this much of the ground.
constexpr float kMarkedDriftShare = 0.55F;
constexpr float kStrayShare = 0.08F;  ///< Of a layer's clumps, outside its drifts.
/// What the turf between clumps weighs in the meadow's colour, beside `visibleWeight`.
constexpr float kTurfWeight = 0.25F;
constexpr vec3 kShrubColour{0.035F, 0.052F, 0.02F};

VERDURE_WIDEST_VECTORS std::vector<float> habitatDensities(Habitat habitat, const MeadowSites& sites) {
    std::vector<float> densities(sites.points.size());
    for (size_t index = 0; index < densities.size(); ++index) {
        const Land& land = sites.lands[index];
        const float shelter = sites.shelter[index];
        const float dry = glm::smoothstep(0.06F, 0.3F, -sites.waterDepthsMetres[index]);
        const float open = glm::mix(1 - glm::smoothstep(0.28F, 0.6F, shelter), 1.0F, land.marked);
        const float inShade = dry * (1 - open) * (1 - 0.8F * glm::smoothstep(0.6F, 0.95F, shelter));
        const float inSun =
            habitat == Habitat::Grass ? dry * open * land.grass : dry * square(open) * land.flowers;
        densities[index] = habitat == Habitat::Shade ? inShade : inSun;
    }
    return densities;
}

/// Thins the densities of a layer's habitat, outside the layer's drifts.
std::vector<float> inDrifts(const Scene& scene, size_t layer, const MeadowSites& sites,
                            std::vector<float> densities) {
    const GrassLayer& grass = scene.file.grass[layer];
    if (grass.driftShare >= 1 || std::ranges::none_of(densities, [](float density) { return density > 0; }))
        return densities;
    const float detail = octaveWeight(grass.driftMetres, sites.spacingMetres);
    const float markedShare =
        grass.habitat == Habitat::Flowers ? std::max(grass.driftShare, kMarkedDriftShare) : grass.driftShare;
    const auto shareAt = [&](size_t index) {
        return glm::mix(grass.driftShare, markedShare, sites.lands[index].marked);
    };
    if (detail == 0) {
        for (size_t index = 0; index < densities.size(); ++index) densities[index] *= shareAt(index);
        return densities;
    }

    const std::vector<float> noise =
        scene.ground->noiseAt(sites.points, hashOf(scene.file.seed, 0xd21f, layer),
                              {2.0 * grass.driftMetres, 3, 0.75F}, sites.spacingMetres);
    const float usualEdge = normalQuantile(grass.driftShare);
    for (size_t index = 0; index < densities.size(); ++index) {
        const float share = shareAt(index);
        const float edge = share == grass.driftShare ? usualEdge : normalQuantile(share);
        densities[index] *=
            glm::mix(share, glm::smoothstep(-0.5F, 0.5F, edge - noise[index]), detail * (1 - kStrayShare));
    }
    return densities;
}

/// The area that a full layer sets up on a square metre, times its height: tall layers hide short ones.
float visibleWeight(const GrassLayer& layer, const GrassLook& look) {
    return kClumpQuads * layer.opacity * look.coverage * layer.spreadMetres *
           square(layer.heightMetres / layer.spacingMetres);
}

}  // namespace

std::vector<float> clumpDensities(const Scene& scene, size_t layer, const MeadowSites& sites) {
    return inDrifts(scene, layer, sites, habitatDensities(scene.file.grass[layer].habitat, sites));
}

std::vector<MeadowLook> meadowLooksAt(const Scene& scene, const MeadowSites& sites) {
    std::vector<Floats> sums(sites.points.size(), Floats{0, 0, 0, kTurfWeight});
    std::vector<float> totals(sums.size(), kTurfWeight);
    const std::vector<float> ofGrass = habitatDensities(Habitat::Grass, sites);
    const std::vector<float> ofFlowers = habitatDensities(Habitat::Flowers, sites);
    for (size_t layer = 0; layer < scene.file.grass.size(); ++layer) {
        const Habitat habitat = scene.file.grass[layer].habitat;
        if (habitat == Habitat::Shade) continue;  // The litter's moss stands in.
        const GrassLook& look = *scene.grassLooks[layer];
        const Floats colour = lanesOf(vec4(look.ownColour, look.turfShare));
        const float fullWeight = visibleWeight(scene.file.grass[layer], look);
        const std::vector<float> densities =
            inDrifts(scene, layer, sites, habitat == Habitat::Grass ? ofGrass : ofFlowers);
        for (size_t index = 0; index < sums.size(); ++index) {
            sums[index] += densities[index] * fullWeight * colour;
            totals[index] += densities[index] * fullWeight;
        }
    }
    std::vector<MeadowLook> looks(sums.size());
    for (size_t index = 0; index < sums.size(); ++index) {
        const vec4 mean =
            glm::mix(vectorOf(sums[index] / totals[index]), vec4(kShrubColour, 0), sites.lands[index].shrubs);
        looks[index] = {vec3(mean), mean.a, 1 - kTurfWeight / totals[index]};
    }
    return looks;
}

}  // namespace verdure
