#include "render/species/growth/specimen.hpp"

#include <algorithm>
#include <array>

#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

/// Chance alone would give the few variants of a species much the same life, so they take these in turn.
constexpr std::array<History, 3> kHistories{{
    {.bow = 0.035F, .lopsidedness = 0.25F, .sprouts = 9},
    {.forkAt = 0.27F, .bow = 0.02F, .lopsidedness = 0.5F, .sprouts = 5},
    {.bow = 0.09F, .lopsidedness = 1, .sprouts = 8},
}};

/// No two trees of a stand have had the same neighbours.
Form variedForm(Form form, Random& random) {
    form.crownBase = std::min(form.crownBase * random.between(0.88F, 1.12F), 0.95F);
    form.widestAt = std::min(form.widestAt * random.between(0.75F, 1.25F), 0.9F);
    return form;
}

/// The longer its crown, the more a tree resembles one that grew in the open. Nothing grows below the crown.
Form formWithCrown(const PlantRecipe& recipe, float crownRatio, int variant) {
    const Form &forest = recipe.forest, &open = recipe.open;
    const float base = 1 - crownRatio;
    const float openness =
        saturate((forest.crownBase - base) / std::max(forest.crownBase - open.crownBase, 0.1F));
    // The height is that of a stand's tree throughout, so that leaves keep their size.
    const float openCrownMetres =
        open.size.crownDiameterMetres * forest.size.heightMetres / open.size.heightMetres;
    return {.size = {forest.size.heightMetres,
                     glm::mix(forest.size.crownDiameterMetres, openCrownMetres, 0.5F * openness),
                     forest.size.dbhCentimetres},
            .crownBase = base,
            .widestAt = glm::mix(forest.widestAt, open.widestAt, openness),
            .roundness = glm::mix(forest.roundness, open.roundness, openness),
            .history = {.bow = kHistories.at(static_cast<size_t>(variant) % kHistories.size()).bow,
                        .lopsidedness = 0.25F}};
}

/// A young tree is slender, with thin limbs that rise and a leader that nothing rivals yet.
void makeYoung(Specimen& specimen, const Species& species, LifeStage stage) {
    auto& [recipe, form] = specimen;
    const float height = youngHeightMetres(species, stage);
    const bool needles = hasNeedles(recipe);
    form = {.size = typicalSize(species, height, needles ? 0.55F : 0.3F),
            .crownBase = needles ? 0.05F : 0.16F,
            .widestAt = needles ? 0.06F : 0.45F,
            .roundness = needles ? 1.05F : 2.0F,
            .history = {.bow = 0.07F, .lopsidedness = 0.5F}};
    recipe.trunk = {.crookedness = (needles ? 1 : 2.2F) * recipe.trunk.crookedness, .buttressHeight = 0};
    recipe.crown.raggedness = needles ? 0.1F : 0.4F;
    recipe.crown.density *= needles ? 1.0F : 0.4F;
    // Pines grow in whorls while they are young, and broadleaved trees hold their sprays in flat tiers.
    recipe.habit = Habit::Whorled;
    recipe.limbs = {
        .lowAngle = needles ? 98.0F : 0.3F * recipe.limbs.lowAngle + 48,
        .topAngle = needles ? 50.0F : 32.0F,
        .sweep = needles ? 22.0F : -35.0F,
        .crookedness = needles ? 0.07F : 0.25F,
        .whorlSpacing = height / (stage == LifeStage::Pole ? 18.0F : 9.0F) * (needles ? 0.72F : 1),
        .perWhorl = needles ? 5 : 3};
    // Shoots as long as an adult's would hide the cone of so narrow a crown.
    if (needles) recipe.sprays.length *= 0.8F;
    recipe.sprays.droop *= 0.5F;
    recipe.sprays.scatter = std::max(recipe.sprays.scatter, needles ? 0.9F : 0.6F);
    // The shoots of a young pine are brushes that turn upwards, and lie in no one plane.
    if (needles && recipe.leaves->shape == LeafShape::NeedleTuft) {
        recipe.sprays.droop = -0.4F;
        recipe.sprays.scatter = 2;
    }
}

/// The adult's shape with a lower crown, and with leaves of the adult's size.
void makeMiniature(Specimen& specimen, const Species& species, LifeStage stage) {
    auto& [recipe, form] = specimen;
    form.size = typicalSize(species, youngHeightMetres(species, stage), 0.3F);
    form.crownBase *= 0.7F;
    form.history = {.bow = 0.05F, .lopsidedness = 0.4F};
    const float share = form.size.heightMetres / species.standHeightMetres;
    recipe.limbs.clusterDiameter *= std::pow(share, 0.6F);
    recipe.trunk.buttressHeight = 0;
    recipe.trunk.propRootHeight *= share;
    recipe.trunk.propRoots /= 2;
    recipe.trunk.aerialRoots = 0;
    const bool forksOnce = recipe.habit == Habit::Rosette && stage == LifeStage::Pole;
    if (branchesLate(recipe.habit)) recipe.trunk.forks = std::min(recipe.trunk.forks, forksOnce ? 1 : 0);
    if (forksOnce) recipe.trunk.leader = std::max(recipe.trunk.leader, 0.6F);
}

void makeFailing(Specimen& specimen) {
    auto& [recipe, form] = specimen;
    form.history = {.bow = 0.07F, .lopsidedness = 0.7F, .dieback = 0.4F, .sprouts = 12};
    recipe.crown.density *= 0.8F;
    recipe.trunk.deadLimbsPerMetre += 0.5F;
    recipe.limbs.broken = std::max(recipe.limbs.broken, 0.2F);
    if (recipe.habit == Habit::Whorled) recipe.trunk.leader *= 0.88F;
}

/// Dead trees lose their twigs, then their tops, and then their limbs. The recipe gives the middle state.
void decay(PlantRecipe& recipe, int variant) {
    if (variant % 3 == 0) {
        recipe.trunk.leader = recipe.habit == Habit::Whorled ? 1 : recipe.trunk.leader;
        recipe.limbs.broken *= 0.15F;
        recipe.crown.density *= 3;
    } else if (variant % 3 == 2) {
        recipe.limbs.broken = std::min(1.5F * recipe.limbs.broken, 1.0F);
        recipe.crown.density *= 0.4F;
    }
}

}  // namespace

Specimen specimenOf(const Species& species, int variant, Random& random) {
    const PlantRecipe& recipe = *species.recipe;
    if (const std::optional<float> ratio = crownRatioOfVariant(species, variant))
        return {recipe, formWithCrown(recipe, *ratio, variant)};
    const LifeStage stage = lifeStageOf(species, variant);
    const bool open = stage == LifeStage::Mature && variant >= species.forestVariants;
    Specimen specimen{recipe, variedForm(open ? recipe.open : recipe.forest, random)};
    if (species.kind == PlantKind::Snag) decay(specimen.recipe, variant);
    if (lifeStageVariants(species) == 0) return specimen;

    History& history = specimen.form.history;
    history = kHistories.at(static_cast<size_t>(variant) % kHistories.size());
    // A cactus or a yucca has no twigs to die back to.
    if (stage == LifeStage::Failing && !branchesLate(recipe.habit)) makeFailing(specimen);
    if (stage == LifeStage::Sapling || stage == LifeStage::Pole) {
        const bool miniature = recipe.youth == Youth::Miniature || branchesLate(recipe.habit);
        (miniature ? makeMiniature : makeYoung)(specimen, species, stage);
    }
    history.sprouts = static_cast<int>(recipe.trunk.sprouts * static_cast<float>(history.sprouts));
    // Conifers have no buds that sleep in the bark, and seldom fork low down.
    if (open || hasNeedles(recipe)) history.sprouts = 0;
    if (open || hasNeedles(recipe) || recipe.trunk.forkAt > 0) history.forkAt = 0;
    return specimen;
}

}  // namespace verdure
