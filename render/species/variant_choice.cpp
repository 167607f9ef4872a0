#include "render/species/variant_choice.hpp"

#include <algorithm>

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {
namespace {

/// There is a model for each tenth of the height, from one tenth to nine.
constexpr int kCrownRatioSteps = 10;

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

int listedVariants(const Species& species) {
    const bool hasLimbs = lifeStageVariants(species) > 0 && !branchesLate(species.recipe->habit);
    return species.variants + (hasLimbs ? kCrownRatioSteps - 1 : 0);
}

std::optional<float> crownRatioOfVariant(const Species& species, int variant) {
    if (variant < species.variants) return std::nullopt;
    return static_cast<float>(variant - species.variants + 1) / kCrownRatioSteps;
}

LifeStage lifeStageOf(const Species& species, int variant) {
    if (variant >= species.variants) return LifeStage::Mature;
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

uint16_t variantForCrown(const Species& species, float heightMetres, float crownRatio, uint32_t bits) {
    constexpr float kOpenGrownRatio = 0.6F;
    constexpr float kLeastPoleRatio = 0.8F;
    const uint16_t usual = variantFor(species, heightMetres, crownRatio >= kOpenGrownRatio, bits);
    // On a mature model that is shrunk to a sapling, the leaves would be far too small.
    const LifeStage stage = lifeStageOf(species, usual);
    const bool staysYoung =
        stage == LifeStage::Sapling || (stage == LifeStage::Pole && crownRatio >= kLeastPoleRatio);
    if (staysYoung || listedVariants(species) == species.variants) return usual;
    const int step =
        std::clamp(static_cast<int>(std::lround(crownRatio * kCrownRatioSteps)), 1, kCrownRatioSteps - 1);
    return static_cast<uint16_t>(species.variants + step - 1);
}

}  // namespace verdure
