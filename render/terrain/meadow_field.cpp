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
constexpr vec3 kReedColour{0.075F, 0.08F, 0.03F};

VERDURE_WIDEST_VECTORS std::vector<float> habitatDensities(Habitat habitat, const MeadowSites& sites) {
    std::vector<float> densities(sites.points.size());
    for (size_t index = 0; index < densities.size(); ++index) {
        const Land& land = sites.lands[index];
        const float shelter = sites.shelter[index];
        const float dry = glm::smoothstep(0.06F, 0.3F, -sites.waterDepthsMetres[index]);
        const float open = glm::mix(1 - glm::smoothstep(0.28F, 0.6F, shelter), 1.0F, land.marked);
        const float inShade =
            dry * (1 - land.paved) * (1 - open) * (1 - 0.8F * glm::smoothstep(0.6F, 0.95F, shelter));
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

float markedShareOf(const GrassLayer& grass) {
    return grass.habitat == Habitat::Flowers ? std::max(grass.driftShare, kMarkedDriftShare)
                                             : grass.driftShare;
}

VERDURE_WIDEST_VECTORS void thinOutsideDrifts(std::span<const float> shares, std::span<const float> excesses,
                                              float detail, std::span<float> densities) {
    for (size_t index = 0; index < densities.size(); ++index)
        densities[index] *= glm::mix(shares[index], glm::smoothstep(-0.5F, 0.5F, -excesses[index]), detail);
}

/// Woodland herbs spread by runners. So where there are fewer of them, their drifts shrink and stay closed.
void gatherIntoColonies(std::span<float> shares, std::span<float> densities) {
    for (size_t index = 0; index < shares.size(); ++index) {
        const float kept = std::clamp(densities[index], 0.1F, 1.0F);
        shares[index] *= kept;
        densities[index] /= kept;
    }
}

/// A layer's densities at the occupied sites: those of its habitat, thinned outside its drifts.
std::vector<float> inDrifts(const Scene& scene, size_t layer, const Occupied& sites, double spacingMetres) {
    const GrassLayer& grass = scene.file.grass[layer];
    std::vector<float> densities = sites.densities;
    if (grass.driftShare >= 1 || densities.empty()) return densities;
    const float detail = octaveWeight(grass.driftMetres, spacingMetres);
    const float markedShare = markedShareOf(grass);
    std::vector<float> shares = sites.marked;
    for (float& share : shares) share = grass.driftShare + share * (markedShare - grass.driftShare);
    if (grass.habitat == Habitat::Shade) gatherIntoColonies(shares, densities);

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
    return kClumpCards * layer.opacity * look.coverage * layer.spreadMetres *
           square(layer.heightMetres / layer.spacingMetres);
}

/// The colours of what grows at each site, each times its weight, and the sum of those weights.
struct WeightedLooks {
    std::vector<Floats> sums;
    std::vector<float> totals;

    void add(size_t site, Floats sum, float weight) {
        sums[site] += sum;
        totals[site] += weight;
    }
};

/// Layers whose drifts are too small to show are the same everywhere, so they are summed first.
void addHabitat(const Scene& scene, Habitat habitat, const MeadowSites& sites, WeightedLooks& looks) {
    const Occupied occupied = occupiedBy(habitat, sites);
    WeightedLooks even{{Floats{}, Floats{}}, {0, 0}};  // Off a map of grass, and on one.
    for (size_t layer = 0; layer < scene.file.grass.size(); ++layer) {
        const GrassLayer& grass = scene.file.grass[layer];
        if (grass.habitat != habitat) continue;
        const GrassLook& look = *scene.grassLooks[layer];
        const float weight = visibleWeight(grass, look);
        const Floats sum = weight * lanesOf(vec4(look.ownColour, look.turfShare));
        if (grass.driftShare >= 1 || octaveWeight(grass.driftMetres, sites.spacingMetres) == 0) {
            even.add(0, grass.driftShare * sum, grass.driftShare * weight);
            even.add(1, markedShareOf(grass) * sum, markedShareOf(grass) * weight);
            continue;
        }
        const std::vector<float> densities = inDrifts(scene, layer, occupied, sites.spacingMetres);
        for (size_t each = 0; each < densities.size(); ++each)
            looks.add(occupied.indices[each], densities[each] * sum, densities[each] * weight);
    }
    for (size_t each = 0; each < occupied.indices.size(); ++each) {
        const float on = occupied.densities[each] * occupied.marked[each];
        const float off = occupied.densities[each] - on;
        looks.add(occupied.indices[each], off * even.sums[0] + on * even.sums[1],
                  off * even.totals[0] + on * even.totals[1]);
    }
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
    WeightedLooks weighted{std::vector<Floats>(sites.points.size(), Floats{0, 0, 0, kTurfWeight}),
                           std::vector<float>(sites.points.size(), kTurfWeight)};
    // For the herbs of the shade, the litter's moss stands in.
    for (const Habitat habitat : {Habitat::Grass, Habitat::Flowers})
        addHabitat(scene, habitat, sites, weighted);
    const auto& [sums, totals] = weighted;
    std::vector<MeadowLook> looks(sums.size());
    for (size_t index = 0; index < sums.size(); ++index) {
        const Land& land = sites.lands[index];
        const vec4 herbs = glm::mix(vectorOf(sums[index] / totals[index]), vec4(kReedColour, 0),
                                    0.5F * land.uses.of(LandUse::Wetland));
        const vec4 mean = glm::mix(herbs, vec4(land.shrubColour, 0), std::max(land.shrubs, land.hedge));
        looks[index] = {vec3(mean), mean.a, 1 - kTurfWeight / totals[index]};
    }
    return looks;
}

}  // namespace verdure
