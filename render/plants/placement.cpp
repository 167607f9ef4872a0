#include "render/plants/placement.hpp"

#include "render/core/lanes.hpp"
#include "render/plants/chronicle.hpp"
#include "render/plants/listed_plants.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/quad_site.hpp"
#include "render/plants/tree_growth.hpp"
#include "render/plants/undergrowth.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/scene/inventory.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

/// The share of trees whose species owes nothing to their neighbours'.
constexpr float kLonerShare = 0.2F;

/// The number that picks a tree's species among those of its stand. Neighbours tend to draw alike.
float kinOf(const StandHistory& history, float chance) {
    const float inGrove = scatteredAbout(history.kin, 0.18F, (chance - kLonerShare) / (1 - kLonerShare));
    return std::array{inGrove, chance / kLonerShare}[chance < kLonerShare ? 1 : 0];
}

/// The ranks of a quad's pattern that are below their block's limit, and whose turn is below `share`.
VERDURE_WIDEST_VECTORS std::vector<uint32_t> ranksToTry(const Quad& quad, const Pattern& pattern,
                                                        const Grid<uint32_t>& limits, float share) {
    std::vector<uint32_t> ranks(std::ranges::max(limits.values()));
    // First each entry says whether its rank is in turn, which is worked out for many at once.
    const auto count = static_cast<uint32_t>(ranks.size());
    const ivec2 place(quad.x, quad.y);
    for (uint32_t rank = 0; rank < count; ++rank)
        ranks[rank] = turnOf({PlantLayer::Forest, place, rank}) < share ? 1 : 0;
    size_t kept = 0;
    for (uint32_t rank = 0; rank < count; ++rank) {
        const ivec2 block(pattern[rank] * (QuadSite::kBlocks / kPlantQuadMetres));
        const uint32_t keeps = ranks[rank] & (rank < limits.at(block.x, block.y) ? 1U : 0U);
        ranks[kept] = rank;
        kept += keeps;
    }
    ranks.resize(kept);
    return ranks;
}

/// Under a closed canopy, a tree is overtopped if it has less than this share of the stand's height.
constexpr float kOvertoppedShare = 0.6F;

bool isClosed(const Stand& stand) {
    constexpr float kClosedShelter = 0.45F;
    return stand.shelter > kClosedShelter;
}

bool isOvertopped(float heightMetres, const Stand& stand) {
    return heightMetres < (isClosed(stand) ? kOvertoppedShare : 0) * stand.vigour * stand.usualMetres;
}

/// Trees from a user's list are always drawn.
std::vector<SitedPlant> within(Portion portion, std::vector<SitedPlant> plants) {
    std::erase_if(plants, [&](const SitedPlant& sited) {
        return !portion.withOvertopped && !sited.plant.listed &&
               isOvertopped(sited.plant.size.heightMetres, sited.stand);
    });
    return plants;
}

struct Candidate {
    uint32_t rank;
    Stand stand;
    Random random{0};
    float chance = 0;
    float kinChance = 0;
    float quantile = 0;
    Choice choice{};
};

/// In a closed stand, those whose heights lie below `leastQuantile` are left out. Which they are is as good
/// as random, so they are sifted with no branch.
[[gnu::flatten]] std::vector<Candidate> candidatesAt(std::span<const uint32_t> ranks, uint32_t quadHash,
                                                     const QuadSite& site, float leastQuantile) {
    const Pattern& pattern = patternFor(quadHash);
    std::vector<Candidate> candidates(ranks.size());
    size_t count = 0;
    for (const uint32_t rank : ranks) {
        Random random(hashOf(quadHash, rank));
        const float chance = random.unit();
        const float kinChance = random.unit();
        const float quantile = random.unit();
        const Stand stand = site.standAt(site.origin() + dvec2(pattern[rank]));
        candidates[count] = {rank, stand, random, chance, kinChance, quantile};
        count += quantile >= (isClosed(stand) ? leastQuantile : 0) ? 1 : 0;
    }
    candidates.resize(count);
    return candidates;
}

/// Each step has a loop of its own. A short loop lets the processor work on several trees at once, and a
/// long chain of steps for one tree does not.
[[gnu::flatten]] void chooseSpecies(std::span<Candidate> candidates, const Pattern& pattern,
                                    const QuadSite& site, const SpeciesChooser& species) {
    std::vector<float> kins(candidates.size());
    std::ranges::transform(candidates, kins.begin(), [&](const Candidate& candidate) {
        return kinOf(site.historyAt(site.origin() + dvec2(pattern[candidate.rank])), candidate.kinChance);
    });
    for (size_t index = 0; index < candidates.size(); ++index) {
        Candidate& candidate = candidates[index];
        candidate.choice = species.choose(candidate.stand, candidate.chance, kins[index]);
    }
}

/// Whether the trees that start out overtopped need not be grown at all. A felling nearby may free them, and
/// so does the death of the canopy's trees from old age.
bool sparesOvertopped(Portion portion, const Scene& scene, const Quad& quad) {
    constexpr int kMostYears = 40;
    return !portion.withOvertopped && scene.year <= scene.dataYear + kMostYears &&
           editsTouching(scene, quad.box().grown(kPlantQuadMetres)).empty();
}

}  // namespace

Placement::Placement(const Scene& scene, uint32_t seed, std::optional<dvec2> focus)
    : scene_(scene), seed_(seed), stands_(scene, focus) {
    for (size_t index = 0; index < scene.file.plants.size(); ++index) {
        const dvec2 ground = (*scene.groundFromCrs)(scene.file.plants[index].at);
        if (isFinite(ground)) placed_[Quad::containing(ground, kPlantLevel)].emplace_back(index, ground);
    }
}

std::vector<SitedPlant> Placement::plantsIn(PlantLayer layer, const Quad& quad, Portion portion) const {
    if (!mayHold(layer, quad)) return {};
    const QuadSite site(scene_, quad);
    std::vector<SitedPlant> plants = sownIn(layer, quad, site, portion);
    if (!site.differs()) return within(portion, std::move(plants));
    const Chronicle chronicle(scene_, quad, site);
    if (!isUndergrowth(layer)) return within(portion, chronicle.standing(layer, plants, portion.share));
    chronicle.weed(plants);
    if (layer == PlantLayer::Scrub || !mayHoldRemains(scene_, quad)) return plants;
    for (const PlantLayer trees : {PlantLayer::Forest, PlantLayer::Placed, PlantLayer::Edited})
        std::ranges::move(chronicle.remains(trees, sownIn(trees, quad, site)), std::back_inserter(plants));
    return plants;
}

bool Placement::generatesForest() const {
    return !scene_.file.forest.species.empty() &&
           (!scene_.inventory || !scene_.inventory->alone || scene_.surroundings);
}

bool Placement::mayHold(PlantLayer layer, const Quad& quad) const {
    if (layer == PlantLayer::Placed) return placed_.contains(quad);
    if (isUndergrowth(layer))
        return scene_.firstFloorSpecies || (layer == PlantLayer::Undergrowth && mayHoldRemains(scene_, quad));
    const Inventory* inventory = scene_.inventory.get();
    const bool listed =
        inventory != nullptr && (inventory->standAreas.bounds().overlaps(quad.box()) ||
                                 !inventory->trees.treesIn(quad.origin(), quad.sizeMetres()).empty());
    return (layer == PlantLayer::Forest && (generatesForest() || listed)) ||
           editsAddPlants(scene_, layer, quad);
}

std::vector<SitedPlant> Placement::sownIn(PlantLayer layer, const Quad& quad, const QuadSite& site,
                                          Portion portion) const {
    if (layer == PlantLayer::Forest) return forestIn(quad, site, portion);
    if (layer == PlantLayer::Placed) return placedIn(quad, site);
    return isUndergrowth(layer) && scene_.firstFloorSpecies ? undergrowthIn(*this, layer, quad, site)
                                                            : std::vector<SitedPlant>();
}

std::vector<Quad> Placement::quadsOfPlacedPlants() const {
    std::vector<Quad> quads;
    quads.reserve(placed_.size());
    for (const auto& [quad, plants] : placed_) quads.push_back(quad);
    return quads;
}

void Placement::addGenerated(const Quad& quad, const QuadSite& site, Portion portion,
                             std::vector<SitedPlant>& plants) const {
    const uint32_t quadHash = hashOf(seed_, quad.x, quad.y);
    const Pattern& pattern = patternFor(quadHash);
    // With this, a density of half a tree a quad gives just that.
    const float rankOffset = unitFloat(mixBits(quadHash));
    const std::vector<uint32_t> ranks =
        ranksToTry(quad, pattern, site.ranksWorthTrying(stands_), portion.share);
    const float leastQuantile =
        sparesOvertopped(portion, scene_, quad) ? stands_.quantileBelow(kOvertoppedShare) : 0;
    std::vector<Candidate> candidates = candidatesAt(ranks, quadHash, site, leastQuantile);
    chooseSpecies(candidates, pattern, site, stands_.species());

    std::vector<Candidate*> survivors(candidates.size());
    size_t count = 0;
    for (Candidate& candidate : candidates) {
        const float trees =
            stands_.treesPerSquareMetre(candidate.choice, candidate.stand) * site.squareMetres();
        survivors[count] = &candidate;
        count += static_cast<float>(candidate.rank) + rankOffset < trees ? 1 : 0;
    }

    plants.reserve(plants.size() + count);
    for (Candidate* survivor : std::span(survivors).first(count)) {
        auto& [rank, stand, random, chance, kinChance, quantile, choice] = *survivor;
        const dvec2 point = site.origin() + dvec2(pattern[rank]);
        if (scene_.inventory && scene_.inventory->standAt(point) != nullptr) continue;
        const PlantSize size = stands_.sizeAt(choice, stand, quantile);
        Plant plant =
            growTree(scene_, site, {point, choice.species, size, stand, quantile < kYoungShare}, random);
        plant.id = {PlantLayer::Forest, {quad.x, quad.y}, rank};
        plants.push_back({plant, stand});
    }
}

/// A mapped stand's figures are of its canopy, so it has no young trees.
void Placement::addMapped(const Quad& quad, const QuadSite& site, std::vector<SitedPlant>& plants) const {
    const uint32_t quadHash = hashOf(seed_, 0x57a4d, quad.x, quad.y);
    const float rankOffset = unitFloat(mixBits(quadHash));
    for (uint32_t rank = 0; rank < kPatternPoints; ++rank) {
        const dvec2 point = quad.origin() + dvec2(patternFor(quadHash)[rank]);
        const MappedStand* mapped = scene_.inventory->standAt(point);
        if (mapped == nullptr) continue;
        const Stand stand = site.standAt(point);
        const float height =
            mapped->heightMetres > 0 ? mapped->heightMetres : stand.vigour * stand.usualMetres;
        const float density = treesPerSquareMetre(*scene_.inventory, *mapped, height, stand.cover);
        if (static_cast<float>(rank) + rankOffset >= density * site.squareMetres()) continue;

        Random random(hashOf(quadHash, rank));
        const size_t species = scene_.inventorySpecies[mapped->mix.pick(random.unit())];
        const PlantSize size = stands_.canopySizeAt(species, height, stand.shelter, random.unit());
        Plant plant = growTree(scene_, site, {point, species, size, stand, /*young=*/false}, random);
        plant.id = {PlantLayer::Forest, {quad.x, quad.y}, kPatternPoints + rank};
        plants.push_back({plant, stand});
    }
}

std::vector<SitedPlant> Placement::forestIn(const Quad& quad, const QuadSite& site, Portion portion) const {
    std::vector<SitedPlant> candidates;
    if (generatesForest()) addGenerated(quad, site, portion, candidates);
    if (scene_.inventory && scene_.inventory->standAreas.bounds().overlaps(quad.box()))
        addMapped(quad, site, candidates);
    for (const Plant& plant : listedPlantsIn(scene_, quad))
        candidates.push_back({plant, site.standAt(plant.ground)});
    if (scene_.inventory)
        std::erase_if(candidates,
                      [&](const SitedPlant& sited) { return turnOf(sited.plant.id) >= portion.share; });
    site.setOnGround(candidates);
    // The lattice blurs edges a little, so the density map itself has the last word on where it is 0.
    const std::vector<float> exactCover = site.exactCoverUnder(candidates);
    std::erase_if(candidates, [&](const SitedPlant& sited) {
        return exactCover[&sited - candidates.data()] <= 0 && !sited.plant.listed;
    });
    return candidates;
}

std::vector<SitedPlant> Placement::placedIn(const Quad& quad, const QuadSite& site) const {
    const auto found = placed_.find(quad);
    if (found == placed_.end()) return {};
    std::vector<SitedPlant> plants;
    for (const auto& [index, ground] : found->second) {
        const PlacedPlant& placed = scene_.file.plants[index];
        const Species& species = scene_.species[scene_.placedSpecies[index]];
        const auto height = static_cast<float>(placed.heightMetres.value_or(species.standHeightMetres));
        Random random(hashOf(0x91ace, index));
        const Plant plant{.id = {PlantLayer::Placed, {quad.x, quad.y}, static_cast<uint32_t>(index)},
                          .ground = ground,
                          .species = static_cast<uint16_t>(scene_.placedSpecies[index]),
                          .variant = placed.variant
                                         ? static_cast<uint16_t>(*placed.variant % species.variants)
                                         : variantFor(species, height, placed.openness >= 0.5, random.bits()),
                          .size = typicalSize(species, height, static_cast<float>(placed.openness)),
                          .yawRadians = placed.variant ? 0 : 2 * kPiF * random.unit(),
                          .traits = random.bits()};
        plants.push_back({plant, site.standAt(ground)});
    }
    site.setOnGround(plants);
    return plants;
}

}  // namespace verdure
