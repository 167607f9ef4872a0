#include "render/species/variant_choice.hpp"

#include <algorithm>

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {
namespace {

uint16_t variantOf(const Species& species, LifeStage stage) {
    return static_cast<uint16_t>(matureVariants(species) + static_cast<int>(stage) - 1);
}

}  // namespace

int lifeStageVariants(const Species& species) {
    const PlantRecipe& recipe = *species.recipe;
    const bool branched = recipe.habit == Habit::Whorled || recipe.habit == Habit::Branching;
    const bool changesWithAge = (branched && recipe.leaves) || branchesLate(recipe.habit);
    const bool staged = species.kind == PlantKind::Tree && changesWithAge && !recipe.imported;
    return staged ? static_cast<int>(LifeStage::Failing) : 0;
}

int matureVariants(const Species& species) {
    return species.variants - lifeStageVariants(species);
}

LifeStage lifeStageOf(const Species& species, int variant) {
    return static_cast<LifeStage>(std::max(variant - matureVariants(species) + 1, 0));
}

float youngHeightMetres(const Species& species, LifeStage stage) {
    const float pole = std::min(7.5F, 0.35F * species.standHeightMetres);
    return stage == LifeStage::Pole ? pole : 0.28F * pole;
}

uint16_t matureVariantFor(const Species& species, bool grewInTheOpen, uint32_t bits) {
    const int open = matureVariants(species) - species.forestVariants;
    const bool useOpen = open > 0 && (grewInTheOpen || species.forestVariants == 0);
    return static_cast<uint16_t>(useOpen ? species.forestVariants + bits % open
                                         : bits % species.forestVariants);
}

uint16_t variantFor(const Species& species, float heightMetres, bool grewInTheOpen, uint32_t bits,
                    float failingShare) {
    if (lifeStageVariants(species) == 0) return matureVariantFor(species, grewInTheOpen, bits);
    // Each tree changes form at a height of its own, so that an even stand is not all of one model.
    const float precocity = glm::mix(0.75F, 1.3F, unitFloat(hashOf(bits, 1)));
    const float poles = precocity * heightMetres / youngHeightMetres(species, LifeStage::Pole);
    if (poles < 0.53F) return variantOf(species, LifeStage::Sapling);
    // In a stand, shade soon kills the lower branches.
    if (poles < (grewInTheOpen ? 1.6F : 1.3F)) return variantOf(species, LifeStage::Pole);
    if (!grewInTheOpen && unitFloat(hashOf(bits, 2)) < failingShare)
        return variantOf(species, LifeStage::Failing);
    return matureVariantFor(species, grewInTheOpen, bits);
}

}  // namespace verdure
