#include "render/plants/tree_growth.hpp"

#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

/// Trees that have died but still hold their brown leaves, over those that have lost them.
constexpr float kWitheredPerSnag = 0.3F;
/// Of the living trees in a stand, those that are broken or dying at the top.
constexpr float kFailingShare = 0.08F;

vec2 withinLimit(vec2 lean) {
    return lean * (gpu::kMaxLean / std::max(glm::length(lean), gpu::kMaxLean));
}

/// Trees lean out of a wood towards the light, and downhill as the soil creeps. A few have been pushed over.
vec2 leanOf(const QuadSite& site, const Seedling& seedling, vec2 intoWood, Random& random) {
    constexpr float kPushedShare = 0.06F;
    const float deviation = (seedling.young ? 0.04F : 0.02F) * (random.unit() < kPushedShare ? 3.5F : 1.0F);
    return deviation * vec2{random.bell(), random.bell()} - 1.5F * intoWood -
           0.025F * site.gradientAt(seedling.ground);
}

/// Trees keep their lower branches in the open, at a wood's edge, and while they are young.
float chanceOfFullCrown(const Seedling& seedling, const Species& species, vec2 intoWood) {
    const Stand& stand = seedling.stand;
    const float atEdge = saturate(4 * (1 - stand.shelter / std::max(stand.cover, 0.01F)) - 0.6F) +
                         glm::smoothstep(0.012F, 0.022F, glm::length(intoWood));
    const float youth =
        1 - glm::smoothstep(0.15F, 0.45F, seedling.size.heightMetres / species.standHeightMetres);
    return StandModel::openness(stand.shelter) + atEdge + youth;
}

}  // namespace

Plant growTree(const Scene& scene, const QuadSite& site, const Seedling& seedling, Random& random) {
    const StandHistory history = site.historyAt(seedling.ground);
    const vec2 intoWood = site.shelterGradientAt(seedling.ground);
    const Species& living = scene.species[seedling.species];
    Plant plant{.ground = seedling.ground,
                .species = static_cast<uint16_t>(seedling.species),
                .size = seedling.size,
                .yawRadians = 2 * kPiF * random.unit(),
                .lean = leanOf(site, seedling, intoWood, random)};
    const float girth = random.bell();
    plant.size.crownDiameterMetres *= 1 + 0.13F * girth;
    plant.size.dbhCentimetres *= 1 + 0.1F * girth + 0.1F * random.bell();

    // Where most trees are dead, the patches have no room left to differ.
    const auto deadShare = static_cast<float>(scene.file.forest.deadShare);
    const float evenness = glm::smoothstep(0.1F, 0.2F, deadShare);
    const float risk = scene.snagSpecies && living.kind == PlantKind::Tree
                           ? deadShare * glm::mix(history.mortality, 1.0F, evenness)
                           : 0;
    const float fate = random.unit();
    if (scene.snagSpecies && fate < risk) {
        plant.species = static_cast<uint16_t>(*scene.snagSpecies);
        plant.size = typicalSize(scene.species[plant.species],
                                 plant.size.heightMetres * (1 - 0.55F * square(square(random.unit()))), 0.3F);
        plant.lean *= 1.8F;
    }
    plant.lean = withinLimit(plant.lean);
    plant.traits = drawTraits(history, fate < risk * (1 + kWitheredPerSnag), random);
    const bool fullCrown = random.unit() < chanceOfFullCrown(seedling, living, intoWood);
    plant.variant = variantFor(scene.species[plant.species], plant.size.heightMetres, fullCrown,
                               random.bits(), kFailingShare * history.mortality);
    return plant;
}

}  // namespace verdure
