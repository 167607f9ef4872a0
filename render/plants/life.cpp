#include "render/plants/life.hpp"

#include "render/inventory/surveys.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/edits/edit_species.hpp"
#include "render/scene/inventory.hpp"
#include "render/scene/surveys.hpp"
#include "render/species/variant_choice.hpp"
#include "shaders/traits.h"

namespace verdure {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();
/// A seedling that is lower than this is lost among the herbs.
constexpr float kLeastSeedlingMetres = 0.2F;
constexpr float kLeastStumpDbhCentimetres = 7;
constexpr float kLeastTrunkDbhCentimetres = 10;
/// A dead tree holds its brown leaves, and a stump keeps its pale face, for about this long.
constexpr float kWitheredYears = 1.5F;
constexpr float kFreshStumpYears = 2.5F;

/// A number of the plant's own, uniform in [0, 1).
float chanceOf(const Plant& plant, uint32_t purpose) {
    return unitFloat(hashOf(plant.traits, purpose));
}

/// Thin stems are down within a few years, and stout ones stand for about fifteen.
float snagYearsOf(const Plant& tree) {
    return (1 + 0.35F * std::min(tree.size.dbhCentimetres, 40.0F)) * (0.4F + 1.2F * chanceOf(tree, 0x54a6));
}

/// For a stump, or for a trunk on the ground.
float rottingYearsOf(const Plant& tree) {
    return (10 + 0.35F * std::min(tree.size.dbhCentimetres, 50.0F)) * (0.7F + 0.6F * chanceOf(tree, 0x2077));
}

bool isTree(const Species& species) {
    return species.kind == PlantKind::Tree || species.kind == PlantKind::Snag;
}

/// Saplings count as shrubs, and an object goes with the trees unless it is part of the forest's floor.
bool isAmong(EditedPlants plants, const Species& species, PlantLayer layer) {
    if (isUndergrowth(layer)) return plants == EditedPlants::Shrubs && species.kind != PlantKind::Object;
    return plants == (species.kind == PlantKind::Shrub ? EditedPlants::Shrubs : EditedPlants::Trees);
}

bool isKept(const Plant& plant, const Edit& edit) {
    return chanceOf(plant, edit.seed) < edit.keep;
}

/// The diameter that the survey of a year gives a tree. It is 0 if the tree had yet to come up.
float surveyedDbhOf(const Scene& scene, const ListedTree& tree, int year) {
    const std::shared_ptr<const Survey> survey = scene.surveys->open(surveyAt(scene.surveys->years, year));
    const dvec2 cell = glm::floor(tree.at / TreeIndex::kCellMetres) * TreeIndex::kCellMetres;
    const std::span<const ListedTree> near = survey->inventory->trees.treesIn(cell, TreeIndex::kCellMetres);
    const auto found = std::ranges::find(near, tree.at, &ListedTree::at);
    return found == near.end() ? 0 : found->size.dbhCentimetres;
}

}  // namespace

GrowthPath growthOf(const Species& species, float heightMetres, float potential, float vitality) {
    if (species.kind != PlantKind::Tree && species.kind != PlantKind::Shrub) return GrowthPath(heightMetres);
    const float own = glm::mix(2 - kMostIndividualGrowth, kMostIndividualGrowth, vitality);
    return {species.heightCurve, heightMetres, own * potential * species.standHeightMetres};
}

Fates::Fates(const Scene& scene, const StandRules& rules, std::span<const Edit* const> edits)
    : scene_(scene),
      rules_(rules),
      edits_(edits),
      year_(static_cast<float>(scene.year)),
      remains_(remainsOf(scene)) {}

Fates::End Fates::naturalEndOf(const Life& life, const std::optional<Cohort>& cohort,
                               float aliveInYear) const {
    const Plant& plant = life.start.plant;
    if (plant.fallen) return {life.year, life.year + rottingYearsOf(plant)};
    if (!cohort) return {kNever, kNever};
    if (scene_.species[plant.species].kind == PlantKind::Snag)
        return {life.year, life.year + 0.5F + snagYearsOf(plant) * chanceOf(plant, 0xdead)};
    const float byChance = life.year - std::log(1 - chanceOf(plant, 0xdead)) / kDeathsPerYear;
    const float death =
        std::max(std::min(byChance, cohort->yearOfCrowdingOut(life.vitality)), aliveInYear + 0.5F);
    return {death, death > year_ ? kNever : death + snagYearsOf(grown(life, death))};
}

bool Fates::takes(const Edit& edit, const Life& life, const End& end) const {
    const Plant& plant = life.start.plant;
    if (isKept(plant, edit)) return false;
    if (!edit.selects()) return true;
    const ListedTree* listed = plant.listed ? &scene_.inventory->trees.all()[*plant.listed] : nullptr;
    const auto year = static_cast<float>(edit.year);
    const float dbh = listed != nullptr && scene_.surveys && year < life.year
                          ? surveyedDbhOf(scene_, *listed, edit.year)
                          : grown(life, std::clamp(year, life.year, end.deathYear)).size.dbhCentimetres;
    if (dbh < edit.dbhRangeCentimetres.x || dbh > edit.dbhRangeCentimetres.y) return false;
    if (listed == nullptr) return takesSpecies(scene_, edit, plant.species, {});
    return takesSpecies(scene_, edit, scene_.inventorySpecies[listed->species],
                        scene_.inventory->texts[listed->sourceSpecies]);
}

Fates::End Fates::endOf(const Life& life) const {
    const Plant& plant = life.start.plant;
    std::optional<Cohort> cohort = life.cohort;
    End end = naturalEndOf(life, cohort, life.year);
    const auto first =
        life.raisedBy != nullptr ? std::ranges::find(edits_, life.raisedBy) + 1 : edits_.begin();
    for (const Edit* edit : std::span(first, edits_.end())) {
        const auto year = static_cast<float>(edit->year);
        if (year >= end.fallYear) break;
        const bool weeds = edit->op == EditOp::Paint && life.raisedBy != nullptr && life.raisedBy->fells();
        if (!(edit->removes() || weeds) ||
            !isAmong(edit->plants, scene_.species[plant.species], plant.id.layer) ||
            !edit->area.contains(plant.ground))
            continue;
        // The share that a selective felling leaves is not known for each tree, and only eases its crowding.
        const float kept = weeds ? StandRules::sparedBy(*edit, *life.raisedBy)
                                 : glm::mix(edit->keep, 1.0F, edit->selects() ? 0.5F : 0.0F);
        if (weeds ? chanceOf(plant, edit->seed) >= kept : takes(*edit, life, end))
            return {end.deathYear, year, edit};
        if (!cohort || end.deathYear <= year) continue;
        cohort->thin(year, kept);
        end = naturalEndOf(life, cohort, std::max(year, life.year));
    }
    return end;
}

Plant Fates::grown(const Life& life, float year) const {
    Plant plant = life.start.plant;
    const Species& species = scene_.species[plant.species];
    if (year == life.year || (species.kind != PlantKind::Tree && species.kind != PlantKind::Shrub))
        return plant;

    const PlantSize before = plant.size;
    const float heightMetres = life.growth.metresAfter(life.pace * (year - life.year));
    // A crown narrows to the form of a stand as its neighbours close in.
    const float openness =
        life.cohort && life.openness > 0 && year > life.year
            ? std::min(life.openness, StandModel::openness(coverOfDepth(life.cohort->depthIn(year))))
            : life.openness;
    const PlantSize was = typicalSize(species, before.heightMetres, life.openness);
    const PlantSize is = typicalSize(species, heightMetres, openness);
    const auto scaled = [&](float PlantSize::*member) {
        const float size = before.*member * is.*member / std::max(was.*member, 1e-6F);
        return year > life.year ? std::max(size, before.*member) : size;
    };
    plant.size = {scaled(&PlantSize::heightMetres), scaled(&PlantSize::crownDiameterMetres),
                  scaled(&PlantSize::dbhCentimetres)};

    const auto isYoung = [&](uint16_t variant) {
        return lifeStageOf(species, variant) == LifeStage::Sapling ||
               lifeStageOf(species, variant) == LifeStage::Pole;
    };
    if (isYoung(plant.variant) || year < life.year) {
        const uint16_t now = variantFor(species, heightMetres, openness > 0.5F, hashOf(plant.traits, 0x7a21));
        const bool regresses = year > life.year && isYoung(now) && now < plant.variant;
        if (!regresses && (isYoung(now) || isYoung(plant.variant))) plant.variant = now;
    }
    return plant;
}

Plant Fates::asDead(Plant tree, float years) const {
    tree.dead = true;
    if (years < kWitheredYears) {
        tree.traits = (tree.traits & ~gpu::kWitheredMask) | gpu::kWitheredMark;
        return tree;
    }
    const Species& snag = scene_.species[tree.species = remains_.snag];
    tree.variant = variantFor(snag, tree.size.heightMetres, false, mixBits(tree.traits));
    tree.size.crownDiameterMetres = typicalSize(snag, tree.size.heightMetres, 0).crownDiameterMetres;
    return tree;
}

std::optional<Plant> Fates::standing(const Life& life) const {
    const End end = endOf(life);
    if (end.fallYear <= year_) return std::nullopt;
    const Plant& start = life.start.plant;
    if (start.fallen || scene_.species[start.species].kind == PlantKind::Snag) {
        // Long before the data, it was a living tree of which nothing is known.
        return life.year - year_ > snagYearsOf(start) ? std::nullopt : std::optional(start);
    }
    const Plant plant = grown(life, std::min(year_, end.deathYear));
    if (plant.size.heightMetres < std::min(kLeastSeedlingMetres, start.size.heightMetres))
        return std::nullopt;
    return end.deathYear <= year_ ? asDead(plant, year_ - end.deathYear) : plant;
}

std::optional<Plant> Fates::remains(const Life& life) const {
    if (!isTree(scene_.species[life.start.plant.species])) return std::nullopt;
    const End end = endOf(life);
    if (end.fallYear > year_) return std::nullopt;
    std::optional<Plant> left = end.felling != nullptr ? stumpOf(life, end) : trunkOf(life, end);
    if (!left) return std::nullopt;
    left->id.layer = PlantLayer::Undergrowth;
    left->lean = vec2(0);
    left->listed.reset();
    return left;
}

std::optional<Plant> Fates::stumpOf(const Life& life, const End& end) const {
    Plant stump = grown(life, std::clamp(end.fallYear, life.year, end.deathYear));
    // A planting of tall trees stands for a felling that lies as far back as they are old.
    float years = year_ - end.fallYear;
    for (const Edit* edit : std::span(std::ranges::find(edits_, end.felling), edits_.end())) {
        if (edit->op == EditOp::Paint && edit->area.contains(stump.ground))
            years = std::max(years, rules_.yearsGrownBefore(*edit) + year_ - static_cast<float>(edit->year));
    }
    if (stump.size.dbhCentimetres < kLeastStumpDbhCentimetres || years > rottingYearsOf(stump))
        return std::nullopt;
    const float faceMetres = 1.15F * stump.size.dbhCentimetres / 100;
    const float rotted = 1 - 0.5F * square(years / rottingYearsOf(stump));
    stump.species =
        years < kFreshStumpYears * (0.5F + chanceOf(stump, 0x62e7)) ? remains_.stump : remains_.oldStump;
    stump.variant = 0;
    stump.size = {rotted * (0.18F + faceMetres * (0.3F + 0.3F * unitFloat(stump.traits))), 2 * faceMetres, 0};
    return stump;
}

std::optional<Plant> Fates::trunkOf(const Life& life, const End& end) const {
    Plant trunk = grown(life, end.deathYear);
    if (trunk.size.dbhCentimetres < kLeastTrunkDbhCentimetres || year_ - end.fallYear > rottingYearsOf(trunk))
        return std::nullopt;
    // The top breaks off, and what is left is drawn from its middle, which must stay on the tree's own quad.
    const float lengthMetres = 0.7F * trunk.size.heightMetres;
    const Box2 quad = Quad{kPlantLevel, trunk.id.quad.x, trunk.id.quad.y}.box().grown(-1e-3);
    trunk.ground = quad.nearest(
        trunk.ground + 0.5 * lengthMetres * dvec2(std::cos(trunk.yawRadians), std::sin(trunk.yawRadians)));
    trunk.species = remains_.trunk;
    trunk.variant = static_cast<uint16_t>(mixBits(trunk.traits) % scene_.species[trunk.species].variants);
    trunk.size = {std::min(trunk.size.dbhCentimetres / 100, lengthMetres / 12), lengthMetres, 0};
    return trunk;
}

bool Fates::removes(const Plant& plant) const {
    return std::ranges::any_of(edits_, [&](const Edit* edit) {
        return edit->removes() && isAmong(edit->plants, scene_.species[plant.species], plant.id.layer) &&
               !isKept(plant, *edit) && edit->area.contains(plant.ground);
    });
}

}  // namespace verdure
