#include "render/plants/undergrowth.hpp"

#include "render/plants/pattern.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

constexpr float kPointsPerHectare = 1e4F * kPatternPoints / square(kPlantQuadMetres);

struct Candidate {
    size_t species;
    float perHectare;
    vec2 heightsMetres;
    float tilt;
};

float patches(const Scene& scene, dvec2 point, uint32_t kind, double metres) {
    return glm::smoothstep(
        -0.3F, 0.9F, scene.ground->noiseAt(point, hashOf(scene.file.seed, 0xf1002, kind), {metres, 2, 0.7F}));
}

std::array<Candidate, 5> candidatesAt(const Scene& scene, const FloorSite& site, size_t treeSpecies) {
    const FloorSpecies& floor = scene.floorSpecies.value();
    const auto share = [&](GroundKind kind) { return site.land.ground.at(static_cast<size_t>(kind)); };
    const float stony = share(GroundKind::Rock) + share(GroundKind::Scree);
    const float fertile = saturate(1 - stony - share(GroundKind::Snow) - share(GroundKind::Sand));
    const float light = 1 - site.stand.shelter;
    // Among listed trees, the gaps are real, and made-up wood would pass for more of the list.
    const bool listed = scene.inventory && site.stand.cover == 0;
    const float wooded = fertile * glm::smoothstep(0.08F, 0.4F, site.stand.shelter) *
                         (listed ? glm::smoothstep(0.3F, 0.7F, site.wholeCover) : 1);
    const float moist = saturate(1.4F - 2 * site.land.dryness);
    const float scrub = site.land.shrubs * kPointsPerHectare;
    if (wooded + stony + scrub == 0) return {};
    const float woody = listed ? 0 : wooded;
    return {{
        {floor.log, 45 * woody, {0.2F, 0.5F}, 0},
        {floor.stone, (35 + 160 * square(site.slope)) * wooded + 250 * stony, {0.15F, 0.9F}, 0.03F},
        {treeSpecies, 900 * woody * light * patches(scene, site.point, 1, 26), {0.5F, 3.2F}, 0.05F},
        {floor.shrub,
         420 * woody * square(light) * patches(scene, site.point, 2, 35) + scrub,
         {0.7F, 2.8F},
         0.04F},
        {floor.fern,
         2600 * wooded * moist * glm::smoothstep(0.0F, 0.3F, light) * patches(scene, site.point, 3, 19),
         {0.45F, 1.1F},
         0.08F},
    }};
}

Plant grow(const Scene& scene, const Candidate& candidate, Random& random) {
    const Species& species = scene.species[candidate.species];
    const float height =
        glm::mix(candidate.heightsMetres.x, candidate.heightsMetres.y, square(random.unit()));
    Plant plant{.species = static_cast<uint16_t>(candidate.species), .size = typicalSize(species, height, 1)};
    plant.variant = variantFor(species, height, species.kind == PlantKind::Tree, random.bits());
    if (species.kind == PlantKind::Tree)
        plant.size.crownDiameterMetres = std::min(plant.size.crownDiameterMetres, 0.75F * height);
    if (species.kind == PlantKind::Tree)
        plant.size.dbhCentimetres = typicalSize(species, height, 0).dbhCentimetres;
    plant.yawRadians = 2 * kPiF * random.unit();
    plant.lean = candidate.tilt * vec2{random.bell(), random.bell()};
    plant.traits = random.bits();
    return plant;
}

}  // namespace

std::optional<Plant> undergrowthAt(const Scene& scene, const StandModel& stands, const FloorSite& site,
                                   Random& random) {
    const float chance = random.unit();
    const size_t treeSpecies = stands.speciesAt(site.stand.blend, chance, random.unit());
    float draw = random.unit() * 1e4F / site.squareMetres / static_cast<float>(scene.file.forest.undergrowth);
    for (const Candidate& candidate : candidatesAt(scene, site, treeSpecies)) {
        draw -= candidate.perHectare;
        if (draw < 0) return grow(scene, candidate, random);
    }
    return std::nullopt;
}

}  // namespace verdure
