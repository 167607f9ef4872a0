#include "render/terrain/meadow_field.hpp"

#include "render/core/hash.hpp"
#include "render/terrain/land_noise.hpp"

namespace verdure {
namespace {

/// On a map's flowers, each kind spreads over this much of the ground.
constexpr float kMarkedDriftShare = 0.55F;
constexpr float kStrayShare = 0.08F;  ///< Of a layer's clumps, outside its drifts.
/// What the turf between clumps weighs in the meadow's colour, beside `visibleWeight`.
constexpr float kTurfWeight = 0.25F;
constexpr vec3 kShrubColour{0.035F, 0.052F, 0.02F};

float habitatDensity(Habitat habitat, const MeadowSite& site) {
    const Land& land = site.land;
    const float dry = glm::smoothstep(0.06F, 0.3F, -site.waterDepthMetres);
    const float open = glm::mix(1 - glm::smoothstep(0.28F, 0.6F, site.shelter), 1.0F, land.marked);
    if (habitat == Habitat::Grass) return dry * open * land.grass;
    if (habitat == Habitat::Flowers) return dry * square(open) * land.flowers;
    return dry * (1 - open) * (1 - 0.8F * glm::smoothstep(0.6F, 0.95F, site.shelter));
}

float inDrift(const Scene& scene, size_t index, const MeadowSite& site, double spacingMetres) {
    const GrassLayer& layer = scene.file.grass[index];
    const float marked = layer.habitat == Habitat::Flowers ? site.land.marked : 0;
    const float share = glm::mix(layer.driftShare, std::max(layer.driftShare, kMarkedDriftShare), marked);
    const float detail = octaveWeight(layer.driftMetres, spacingMetres);
    if (share >= 1 || detail == 0) return share;
    const float noise = landNoise(scene, site.point, hashOf(scene.file.seed, 0xd21f, index),
                                  {2.0 * layer.driftMetres, 3, 0.75F}, spacingMetres);
    const float drift = glm::smoothstep(-0.5F, 0.5F, normalQuantile(share) - noise);
    return glm::mix(share, drift, detail * (1 - kStrayShare));
}

/// The area that a full layer sets up on a square metre, times its height: tall layers hide short ones.
float visibleWeight(const GrassLayer& layer, const GrassLook& look) {
    return kClumpQuads * layer.opacity * look.coverage * layer.spreadMetres *
           square(layer.heightMetres / layer.spacingMetres);
}

}  // namespace

float clumpDensity(const Scene& scene, size_t layer, const MeadowSite& site, double spacingMetres) {
    const float density = habitatDensity(scene.file.grass[layer].habitat, site);
    return density > 0 ? density * inDrift(scene, layer, site, spacingMetres) : 0;
}

MeadowLook meadowLookAt(const Scene& scene, const MeadowSite& site, double spacingMetres) {
    vec4 sum(0, 0, 0, kTurfWeight);
    float total = kTurfWeight;
    for (size_t index = 0; index < scene.file.grass.size(); ++index) {
        const GrassLayer& layer = scene.file.grass[index];
        if (layer.habitat == Habitat::Shade) continue;  // The litter's moss stands in for these.
        const GrassLook& look = scene.grassLooks[index];
        const float weight = clumpDensity(scene, index, site, spacingMetres) * visibleWeight(layer, look);
        sum += weight * vec4(look.ownColour, look.turfShare);
        total += weight;
    }
    const vec4 mean = glm::mix(sum / total, vec4(kShrubColour, 0), site.land.shrubs);
    return {vec3(mean), mean.a, 1 - kTurfWeight / total};
}

}  // namespace verdure
