#include "render/plants/brush.hpp"

#include "render/plants/pattern.hpp"
#include "render/plants/quad_site.hpp"
#include "render/scene/surveys.hpp"
#include "render/species/variant_choice.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/stand_story.hpp"

namespace verdure {
namespace {

constexpr float kPaintedHeightDeviation = 0.1F;
constexpr float kSeedlingMetres = 0.2F;
constexpr float kMostPerHectare = 1e4F * kPatternPoints / square(kPlantQuadMetres);

/// `deviations` is from the mean height of a painted stand.
PlantSize sizeOf(const Species& species, const Edit& edit, float deviations, float openness) {
    const float spread = edit.op == EditOp::Paint ? 1 + kPaintedHeightDeviation * deviations : 1;
    const float height = spread * edit.heightMetres.value_or(species.standHeightMetres);
    const PlantSize usual = typicalSize(species, height, openness);
    return {height, edit.crownDiameterMetres.value_or(usual.crownDiameterMetres),
            edit.dbhCentimetres.value_or(usual.dbhCentimetres)};
}

/// A clearing has no seed of its own, so its year tells its seedlings from those of the next.
uint32_t seedOf(const Edit& edit) {
    return edit.fells() ? hashOf(edit.seed, edit.year) : edit.seed;
}

size_t pick(std::span<const StandPart> parts, float chance) {
    for (const StandPart& part : parts) {
        if ((chance -= part.stems) < 0) return part.species;
    }
    return parts.back().species;
}

/// Almost no seedling outlives so many heavy fellings, and following each would take time without bound.
bool isFelledOverAndOver(std::span<const Edit* const> edits, dvec2 point) {
    constexpr int kMostFellings = 12;
    int fellings = 0;
    return std::ranges::any_of(edits, [&](const Edit* edit) {
        return edit->fells() && edit->keep < kMostKeptForRegrowth && edit->area.contains(point) &&
               ++fellings == kMostFellings;
    });
}

/// A model of a thing, such as a boat or a post, may stand in water.
bool drowns(const Scene& scene, const Edit& edit, dvec2 point) {
    const auto isThing = [&](const EditSpecies& part) {
        return scene.species[part.index.value()].kind == PlantKind::Object;
    };
    return !std::ranges::all_of(edit.species, isThing) &&
           waterDepths(scene, std::span(&point, 1), 0).front() >= 0;
}

/// The layer with which an edit's plants are drawn. It is empty if the edit has raised none by the scene's
/// year.
std::optional<PlantLayer> layerOf(const Scene& scene, const Edit& edit) {
    const bool hasForest = !scene.file.forest.species.empty();
    if (edit.fells())
        return hasForest && edit.regrows && edit.keep < kMostKeptForRegrowth && edit.year < scene.year
                   ? std::optional(PlantLayer::Forest)
                   : std::nullopt;
    if (!edit.addsPlants()) return std::nullopt;
    const bool isStand =
        edit.op == EditOp::Paint && std::ranges::all_of(edit.species, [&](const EditSpecies& part) {
            return scene.species[part.index.value()].kind == PlantKind::Tree;
        });
    return isStand && hasForest ? PlantLayer::Forest : PlantLayer::Edited;
}

}  // namespace

float Brush::ranksFor(const Edit& edit, float perHectare) const {
    return perHectare * site_.squareMetres() / 1e4F + unitFloat(hashOf(0xed17, edit.seed, quad_.x, quad_.y));
}

Brush::Spot Brush::spotOf(const Edit& edit, uint32_t rank, dvec2 ground) const {
    return {{PlantLayer::Edited, {quad_.x, quad_.y}, edit.number * kPatternPoints + rank},
            site_.standSiteAt(ground, site_.standAt(ground)),
            Random(hashOf(0xed17, seedOf(edit), quad_.x, quad_.y, rank))};
}

std::vector<Brush::Spot> Brush::spotsOf(const Edit& edit, float perHectare, float share) const {
    // Each edit has its own turn of the pattern, or two would plant on the same spots.
    const uint32_t seed = seedOf(edit);
    const Pattern& pattern = patternFor(hashOf(0xed17, seed, quad_.x, quad_.y));
    const vec2 shift = kPlantQuadMetres * vec2(unitFloat(hashOf(seed, 1)), unitFloat(hashOf(seed, 2)));
    const auto count = std::min<uint32_t>(static_cast<uint32_t>(ranksFor(edit, perHectare)), kPatternPoints);
    std::vector<Spot> spots;
    std::vector<dvec2> points;
    for (uint32_t rank = 0; rank < count; ++rank) {
        const dvec2 point = quad_.origin() + dvec2(glm::mod(pattern[rank] + shift, kPlantQuadMetres));
        const PlantId id{PlantLayer::Edited, {quad_.x, quad_.y}, edit.number * kPatternPoints + rank};
        if (turnOf(id) >= share || !edit.area.contains(point)) continue;
        spots.push_back(spotOf(edit, rank, point));
        points.push_back(point);
    }
    const std::vector<float> depths = points.empty() ? std::vector<float>() : waterDepths(scene_, points, 0);
    std::erase_if(spots, [&](const Spot& spot) { return depths[&spot - spots.data()] >= 0; });
    return spots;
}

Life Brush::planted(const Edit& edit, Spot spot) const {
    const Generation generation = rules_.plantedBy(edit, spot.site);
    const auto year = static_cast<float>(edit.year);
    const float openness = StandModel::openness(coverOfDepth(generation.cohort.depthIn(year)));
    const uint32_t variantBits = spot.random.bits();
    const size_t index = pick(generation.parts, unitFloat(hashOf(variantBits, 0x5bec)));
    const Species& species = scene_.species[index];
    const float deviations = spot.random.bell();
    const PlantSize size = sizeOf(species, edit, deviations, openness);
    const Plant plant{.id = spot.id,
                      .ground = spot.site.point,
                      .species = static_cast<uint16_t>(index),
                      .variant = variantFor(species, size.heightMetres, openness > 0.5F, variantBits),
                      .size = size,
                      .yawRadians = 2 * kPiF * spot.random.unit(),
                      .traits = spot.random.bits()};
    const bool competes = edit.op == EditOp::Paint && species.kind == PlantKind::Tree;
    const float vitality = competes ? 1 / (1 + std::exp(-1.702F * deviations)) : 0.5F;
    return {.start = {plant, spot.site.stand},
            .year = year,
            .growth = growthOf(species, size.heightMetres, rules_.potentialAt(spot.site), vitality),
            .cohort = competes ? std::optional(generation.cohort) : std::nullopt,
            .vitality = vitality,
            .openness = openness,
            .raisedBy = &edit};
}

/// The first seedlings to come up keep their lead. `lateness` runs from 0 to 1, in patches.
Life Brush::seedling(const Edit& felling, Spot spot, const Generation& generation, float lateness) const {
    const StandHistory history = site_.historyAt(spot.site.point);
    const size_t index = pick(generation.parts, scatteredAbout(history.kin, 0.5F, spot.random.unit()));
    const Species& species = scene_.species[index];
    const float vitality = spot.random.unit();
    Plant plant{.id = spot.id,
                .ground = spot.site.point,
                .species = static_cast<uint16_t>(index),
                .variant = variantFor(species, kSeedlingMetres, true, spot.random.bits()),
                .size = typicalSize(species, kSeedlingMetres, 1),
                .yawRadians = 2 * kPiF * spot.random.unit(),
                .lean = 0.025F * vec2{spot.random.bell(), spot.random.bell()},
                .traits = drawTraits(history, false, spot.random)};
    const float girth = 0.08F * spot.random.bell() + 0.3F * (vitality - 0.5F);
    plant.size.crownDiameterMetres *= 1 + girth;
    plant.size.dbhCentimetres *= 1 + girth;
    return {.start = {plant, spot.site.stand},
            .year = static_cast<float>(felling.year) + 0.9F + 4.5F * lateness + 4 * square(1 - vitality),
            .growth = growthOf(species, kSeedlingMetres, rules_.potentialAt(spot.site), vitality),
            .pace = glm::mix(0.7F, 1.1F, std::sqrt(vitality)),
            .cohort = generation.cohort,
            .vitality = vitality,
            .raisedBy = &felling};
}

void Brush::addRegrowth(const Edit& felling, float share, std::vector<Life>& lives) const {
    const auto own = std::ranges::find(edits_, &felling);
    std::vector<const Edit*> holding;
    for (const Spot& spot : spotsOf(felling, kMostPerHectare, share)) {
        const dvec2 point = spot.site.point;
        if (isFelledOverAndOver({own + 1, edits_.end()}, point)) continue;
        holding.clear();
        std::ranges::copy_if(edits_.begin(), own + 1, std::back_inserter(holding),
                             [&](const Edit* edit) { return edit->area.contains(point); });
        const std::optional<Generation> generation =
            StandStory(scene_, rules_, spot.site, holding).regrowthOfLast();
        if (!generation) continue;
        // Where the seedbed is poor, seedlings come late and few. The mean number stays about the same.
        const float patch = scene_.ground->noiseAt(point, hashOf(scene_.file.seed, 0x5eed), {60, 3, 0.8F});
        const float perHectare = generation->perHectare * glm::clamp(1.15F - 0.75F * patch, 0.08F, 1.25F);
        if (static_cast<float>(spot.id.point % kPatternPoints + 1) > ranksFor(felling, perHectare)) continue;
        lives.push_back(seedling(felling, spot, *generation, saturate(0.5F + 0.35F * patch)));
    }
}

/// The seedlings come from the stand that was felled, whichever survey is shown.
void Brush::addRegrowthOfSurvey(const Edit& felling, float share, std::vector<Life>& lives) const {
    Scene then = scene_;
    adoptSurvey(then, then.year = felling.year);
    const QuadSite site(then, quad_);
    const StandRules rules(then);
    Brush(then, quad_, site, rules, edits_).addRegrowth(felling, share, lives);
}

void Brush::addLives(PlantLayer layer, float share, std::vector<Life>& lives) const {
    for (const Edit* edit : edits_) {
        if (layerOf(scene_, *edit) != layer) continue;
        const dvec2 at = edit->area.bounds().centre();
        if (edit->fells()) {
            scene_.surveys ? addRegrowthOfSurvey(*edit, share, lives) : addRegrowth(*edit, share, lives);
        } else if (edit->op == EditOp::Paint) {
            for (const Spot& spot : spotsOf(*edit, edit->perHectare, share))
                lives.push_back(planted(*edit, spot));
        } else if (Quad::containing(at, quad_.level) == quad_ && !drowns(scene_, *edit, at)) {
            lives.push_back(planted(*edit, spotOf(*edit, 0, at)));
        }
    }
}

bool editsAddPlants(const Scene& scene, PlantLayer layer, const Quad& quad) {
    return std::ranges::any_of(editsTouching(scene, quad.box()),
                               [&](const Edit* edit) { return layerOf(scene, *edit) == layer; });
}

bool editsLeaveStumps(const Scene& scene, const Quad& quad) {
    return std::ranges::any_of(editsTouching(scene, quad.box()), &Edit::fells);
}

float largestAddedMetres(const Scene& scene) {
    float largest = 0;
    for (const Edit* edit : editsTouching(scene, kEverywhere)) {
        for (const EditSpecies& part :
             edit->addsPlants() ? std::span(edit->species) : std::span<const EditSpecies>()) {
            const PlantSize size = sizeOf(scene.species[part.index.value()], *edit, 3, 1);
            largest = std::max({largest, size.heightMetres, size.crownDiameterMetres});
        }
    }
    return largest;
}

}  // namespace verdure
