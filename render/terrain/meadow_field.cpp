#include "render/terrain/meadow_field.hpp"

#include "render/core/hash.hpp"

namespace verdure {
namespace {

/// On a map's flowers, each kind spreads over this much of the ground.
constexpr float kMarkedDriftShare = 0.55F;
constexpr float kStrayShare = 0.08F;  ///< Of a layer's clumps, outside its drifts.
/// What the turf between clumps weighs in the meadow's colour, beside `visibleWeight`.
constexpr float kTurfWeight = 0.25F;
constexpr vec3 kShrubColour{0.035F, 0.052F, 0.02F};

float habitatDensity(Habitat habitat, const Land& land, float shelter, float waterDepthMetres) {
    const float dry = glm::smoothstep(0.06F, 0.3F, -waterDepthMetres);
    const float open = glm::mix(1 - glm::smoothstep(0.28F, 0.6F, shelter), 1.0F, land.marked);
    if (habitat == Habitat::Grass) return dry * open * land.grass;
    if (habitat == Habitat::Flowers) return dry * square(open) * land.flowers;
    return dry * (1 - open) * (1 - 0.8F * glm::smoothstep(0.6F, 0.95F, shelter));
}

float inDrift(const GrassLayer& layer, const Land& land, float noise, float detail) {
    const float marked = layer.habitat == Habitat::Flowers ? land.marked : 0;
    const float share = glm::mix(layer.driftShare, std::max(layer.driftShare, kMarkedDriftShare), marked);
    if (share >= 1 || detail == 0) return share;
    const float drift = glm::smoothstep(-0.5F, 0.5F, normalQuantile(share) - noise);
    return glm::mix(share, drift, detail * (1 - kStrayShare));
}

/// The area that a full layer sets up on a square metre, times its height: tall layers hide short ones.
float visibleWeight(const GrassLayer& layer, const GrassLook& look) {
    return kClumpQuads * layer.opacity * look.coverage * layer.spreadMetres *
           square(layer.heightMetres / layer.spacingMetres);
}

}  // namespace

std::vector<float> clumpDensities(const Scene& scene, size_t layer, const MeadowSites& sites) {
    const GrassLayer& grass = scene.file.grass[layer];
    const float detail = octaveWeight(grass.driftMetres, sites.spacingMetres);
    const std::vector<float> drifts =
        grass.driftShare >= 1 || detail == 0
            ? std::vector<float>(sites.points.size())
            : scene.ground->noiseAt(sites.points, hashOf(scene.file.seed, 0xd21f, layer),
                                    {2.0 * grass.driftMetres, 3, 0.75F}, sites.spacingMetres);
    std::vector<float> densities(sites.points.size());
    for (size_t index = 0; index < densities.size(); ++index) {
        const Land& land = sites.lands[index];
        const float density =
            habitatDensity(grass.habitat, land, sites.shelter[index], sites.waterDepthsMetres[index]);
        densities[index] = density > 0 ? density * inDrift(grass, land, drifts[index], detail) : 0;
    }
    return densities;
}

std::vector<MeadowLook> meadowLooksAt(const Scene& scene, const MeadowSites& sites) {
    std::vector<vec4> sums(sites.points.size(), vec4(0, 0, 0, kTurfWeight));
    std::vector<float> totals(sums.size(), kTurfWeight);
    for (size_t layer = 0; layer < scene.file.grass.size(); ++layer) {
        if (scene.file.grass[layer].habitat == Habitat::Shade) continue;  // The litter's moss stands in.
        const GrassLook& look = *scene.grassLooks[layer];
        const float fullWeight = visibleWeight(scene.file.grass[layer], look);
        const std::vector<float> densities = clumpDensities(scene, layer, sites);
        for (size_t index = 0; index < sums.size(); ++index) {
            sums[index] += densities[index] * fullWeight * vec4(look.ownColour, look.turfShare);
            totals[index] += densities[index] * fullWeight;
        }
    }
    std::vector<MeadowLook> looks(sums.size());
    for (size_t index = 0; index < sums.size(); ++index) {
        const vec4 mean =
            glm::mix(sums[index] / totals[index], vec4(kShrubColour, 0), sites.lands[index].shrubs);
        looks[index] = {vec3(mean), mean.a, 1 - kTurfWeight / totals[index]};
    }
    return looks;
}

}  // namespace verdure
