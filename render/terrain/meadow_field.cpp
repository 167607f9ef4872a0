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

/// The sites at which a habitat occurs at all. Under a forest they are few, so the drifts cost little there.
struct Occupied {
    std::vector<size_t> indices;
    std::vector<dvec2> points;
    std::vector<float> densities;
    std::vector<float> marked;  ///< See Land.
};

Occupied occupiedBy(Habitat habitat, const MeadowSites& sites) {
    const std::vector<float> densities = habitatDensities(habitat, sites);
    const size_t count = std::ranges::count_if(densities, [](float density) { return density > 0; });
    Occupied occupied{std::vector<size_t>(count), std::vector<dvec2>(count), std::vector<float>(count),
                      std::vector<float>(count)};
    for (size_t index = 0, next = 0; next < count; ++index) {
        occupied.indices[next] = index;
        occupied.points[next] = sites.points[index];
        occupied.densities[next] = densities[index];
        occupied.marked[next] = sites.lands[index].marked;
        next += densities[index] > 0 ? 1 : 0;
    }
    return occupied;
}

VERDURE_WIDEST_VECTORS void thinOutsideDrifts(std::span<const float> shares, std::span<const float> excesses,
                                              float detail, std::span<float> densities) {
    for (size_t index = 0; index < densities.size(); ++index)
        densities[index] *= glm::mix(shares[index], glm::smoothstep(-0.5F, 0.5F, -excesses[index]), detail);
}

/// A layer's densities at the occupied sites: those of its habitat, thinned outside its drifts.
std::vector<float> inDrifts(const Scene& scene, size_t layer, const Occupied& sites, double spacingMetres) {
    const GrassLayer& grass = scene.file.grass[layer];
    std::vector<float> densities = sites.densities;
    if (grass.driftShare >= 1 || densities.empty()) return densities;
    const float detail = octaveWeight(grass.driftMetres, spacingMetres);
    const float markedShare =
        grass.habitat == Habitat::Flowers ? std::max(grass.driftShare, kMarkedDriftShare) : grass.driftShare;
    std::vector<float> shares = sites.marked;
    for (float& share : shares) share = grass.driftShare + share * (markedShare - grass.driftShare);
    if (detail == 0) {
        std::ranges::transform(densities, shares, densities.begin(), std::multiplies{});
        return densities;
    }

    std::vector<float> excesses = scene.ground->noiseAt(sites.points, hashOf(scene.file.seed, 0xd21f, layer),
                                                        {2.0 * grass.driftMetres, 3, 0.75F}, spacingMetres);
    const float usualEdge = normalQuantile(grass.driftShare);
    for (size_t index = 0; index < shares.size(); ++index)
        excesses[index] -= shares[index] == grass.driftShare ? usualEdge : normalQuantile(shares[index]);
    thinOutsideDrifts(shares, excesses, detail * (1 - kStrayShare), densities);
    return densities;
}

/// The area that a full layer sets up on a square metre, times its height: tall layers hide short ones.
float visibleWeight(const GrassLayer& layer, const GrassLook& look) {
    return kClumpQuads * layer.opacity * look.coverage * layer.spreadMetres *
           square(layer.heightMetres / layer.spacingMetres);
}

}  // namespace

std::vector<float> clumpDensities(const Scene& scene, size_t layer, const MeadowSites& sites) {
    const Occupied occupied = occupiedBy(scene.file.grass[layer].habitat, sites);
    const std::vector<float> own = inDrifts(scene, layer, occupied, sites.spacingMetres);
    std::vector<float> densities(sites.points.size());
    for (size_t each = 0; each < own.size(); ++each) densities[occupied.indices[each]] = own[each];
    return densities;
}

std::vector<MeadowLook> meadowLooksAt(const Scene& scene, const MeadowSites& sites) {
    std::vector<Floats> sums(sites.points.size(), Floats{0, 0, 0, kTurfWeight});
    std::vector<float> totals(sums.size(), kTurfWeight);
    const Occupied ofGrass = occupiedBy(Habitat::Grass, sites);
    const Occupied ofFlowers = occupiedBy(Habitat::Flowers, sites);
    for (size_t layer = 0; layer < scene.file.grass.size(); ++layer) {
        const Habitat habitat = scene.file.grass[layer].habitat;
        if (habitat == Habitat::Shade) continue;  // The litter's moss stands in.
        const GrassLook& look = *scene.grassLooks[layer];
        const Floats colour = lanesOf(vec4(look.ownColour, look.turfShare));
        const float fullWeight = visibleWeight(scene.file.grass[layer], look);
        const Occupied& occupied = habitat == Habitat::Grass ? ofGrass : ofFlowers;
        const std::vector<float> densities = inDrifts(scene, layer, occupied, sites.spacingMetres);
        for (size_t each = 0; each < densities.size(); ++each) {
            sums[occupied.indices[each]] += densities[each] * fullWeight * colour;
            totals[occupied.indices[each]] += densities[each] * fullWeight;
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
