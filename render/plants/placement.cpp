#include "render/plants/placement.hpp"

#include "render/core/lanes.hpp"
#include "render/plants/brush.hpp"
#include "render/plants/listed_plants.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/undergrowth.hpp"
#include "render/scene/inventory.hpp"
#include "render/species/variant_choice.hpp"
#include "render/terrain/cover_field.hpp"
#include "render/terrain/edited_land.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

constexpr int kStandCells = 12;
constexpr float kLowestBankMetres = 0.2F;

}  // namespace

/// The ground and the generated forest across one quad, from a lattice some five metres wide.
class QuadSite {
public:
    QuadSite(const Scene& scene, const Quad& quad)
        : origin_(quad.origin()),
          squareMetres_(squareMetresOf(scene, quad)),
          ground_(sampleGround(scene, quad.box(), kStandCells)),
          stands_(sampleStands(scene, ground_)),
          packed_(ground_.heights.size() + 1) {
        for (int y = 0; y < packed_.height(); ++y) {
            for (int x = 0; x < packed_.width(); ++x) {
                packed_.at(x, y) = Floats{stands_.generated.clamped(x, y), stands_.shelter.clamped(x, y),
                                          stands_.vigour.clamped(x, y), stands_.blend.clamped(x, y)};
            }
        }
    }

    float squareMetres() const { return squareMetres_; }
    Stand standAt(dvec2 point) const {
        const Floats values = packed_.bilinearInside(glm::clamp(cellOf(point), 0.0F, float{kStandCells}));
        return {values[0], values[1], values[2], values[3]};
    }

    /// With that of listed trees.
    float wholeCoverAt(dvec2 point) const { return stands_.cover.bilinear(cellOf(point)); }
    vec2 gradientAt(dvec2 point) const { return ground_.gradients.bilinear(cellOf(point)); }

    /// For each species, no point of a later rank survives anywhere in the quad.
    std::vector<int> ranksWorthTrying(const StandModel& model, size_t speciesCount) const {
        const float cover = std::ranges::max(stands_.generated.values());
        const float vigour = std::ranges::min(stands_.vigour.values());
        const float shelter = std::ranges::min(stands_.shelter.values());
        const auto ranksIn = [&](size_t species, float mostShelter) {
            const float density = model.treesPerSquareMetre(
                species, {.cover = cover, .shelter = mostShelter, .vigour = vigour});
            return static_cast<int>(std::min(std::ceil(density * squareMetres_), float{kPatternPoints}));
        };
        int ofAny = 0;
        for (size_t species = 0; species < speciesCount; ++species)
            ofAny = std::max(ofAny, ranksIn(species, 1));
        // A user's species may have its narrowest crowns in the open.
        std::vector<int> ranks(speciesCount);
        for (size_t species = 0; species < speciesCount; ++species)
            ranks[species] = std::min(ofAny, 1 + std::max(ranksIn(species, 1), ranksIn(species, shelter)));
        return ranks;
    }

private:
    vec2 cellOf(dvec2 point) const { return (point - origin_) / ground_.spacingMetres; }

    dvec2 origin_;
    float squareMetres_;
    GroundLattice ground_;
    StandLattice stands_;
    Grid<Floats> packed_;  ///< The members of a Stand side by side, with one more row and column.
};

namespace {

/// Sets each plant on the full height function, and returns the cover exactly where it stands.
std::vector<float> setOnGround(const Scene& scene, const QuadSite& site, std::vector<SitedPlant>& plants) {
    std::vector<dvec2> points(plants.size());
    std::vector<vec2> gradients(plants.size());
    for (size_t index = 0; index < plants.size(); ++index) {
        points[index] = plants[index].plant.ground;
        gradients[index] = site.gradientAt(points[index]);
    }
    const std::vector<float> heights = groundHeights(scene, points, 0);
    for (size_t index = 0; index < plants.size(); ++index) {
        plants[index].plant.elevationMetres = heights[index];
        plants[index].plant.groundNormal = normalFromGradient(gradients[index]);
    }
    return treeCover(scene, {points, heights, gradients, 0});
}

}  // namespace

Placement::Placement(const Scene& scene, uint32_t seed) : scene_(scene), seed_(seed), stands_(scene) {
    for (size_t index = 0; index < scene.file.plants.size(); ++index) {
        const dvec2 ground = (*scene.groundFromCrs)(scene.file.plants[index].at);
        if (isFinite(ground)) placed_[Quad::containing(ground, kPlantLevel)].emplace_back(index, ground);
    }
}

std::vector<SitedPlant> Placement::plantsIn(PlantLayer layer, const Quad& quad) const {
    std::vector<SitedPlant> plants = sownIn(layer, quad);
    if (!scene_.edits) return plants;
    const Brush brush(scene_, quad);
    std::erase_if(plants, [&](const SitedPlant& sited) { return brush.removes(sited.plant); });
    if (layer == PlantLayer::Undergrowth && brush.fells()) addStumps(brush, quad, plants);
    const StandEdits shade(scene_, quad.box());
    for (auto& [plant, stand] : plants) stand.shelter = shade.shelter(plant.ground, stand.shelter);
    return plants;
}

std::vector<SitedPlant> Placement::sownIn(PlantLayer layer, const Quad& quad) const {
    if (layer == PlantLayer::Undergrowth)
        return scene_.floorSpecies ? undergrowthIn(quad) : std::vector<SitedPlant>();
    if (layer == PlantLayer::Edited) return editedIn(quad);
    return layer == PlantLayer::Forest ? forestIn(quad) : placedIn(quad);
}

std::vector<SitedPlant> Placement::editedIn(const Quad& quad) const {
    const std::vector<Plant> added = Brush(scene_, quad).added();
    if (added.empty()) return {};
    const QuadSite site(scene_, quad);
    std::vector<SitedPlant> plants(added.size());
    std::ranges::transform(added, plants.begin(), [&](const Plant& plant) {
        return SitedPlant{plant, site.standAt(plant.ground)};
    });
    setOnGround(scene_, site, plants);
    return plants;
}

void Placement::addStumps(const Brush& brush, const Quad& quad, std::vector<SitedPlant>& floor) const {
    for (const PlantLayer layer : {PlantLayer::Forest, PlantLayer::Placed, PlantLayer::Edited}) {
        for (const auto& [plant, stand] : sownIn(layer, quad)) {
            if (const std::optional<Plant> stump = brush.removes(plant) ? brush.stumpOf(plant) : std::nullopt)
                floor.push_back({*stump, stand});
        }
    }
}

std::vector<Quad> Placement::quadsOfPlacedPlants() const {
    std::vector<Quad> quads;
    quads.reserve(placed_.size());
    for (const auto& [quad, plants] : placed_) quads.push_back(quad);
    return quads;
}

Plant Placement::grow(size_t species, const Stand& stand, float quantile, Random& random) const {
    Plant plant{.size = stands_.sizeAt(species, stand, quantile)};
    plant.size.crownDiameterMetres *= 1 + 0.09F * random.bell();
    plant.size.dbhCentimetres *= 1 + 0.1F * random.bell();
    plant.yawRadians = 2 * kPiF * random.unit();
    plant.lean = 0.016F * vec2{random.bell(), random.bell()};
    plant.traits = random.bits();

    const bool dies = random.unit() < scene_.file.forest.deadShare;
    if (dies && scene_.snagSpecies && scene_.species[species].kind == PlantKind::Tree) {
        species = *scene_.snagSpecies;
        plant.size =
            typicalSize(scene_.species[species], plant.size.heightMetres * random.between(0.7F, 1), 0);
        plant.lean *= 2.5F;
    }
    // Trees keep their lower branches in the open, at a wood's edge, and while they are young.
    const float atEdge = saturate(4 * (1 - stand.shelter / std::max(stand.cover, 0.01F)) - 0.6F);
    const bool fullCrown =
        random.unit() < StandModel::openness(stand.shelter) + atEdge + (quantile < 0.15F ? 0.6F : 0);
    plant.species = static_cast<uint16_t>(species);
    plant.variant =
        variantFor(scene_.species[species], plant.size.heightMetres, fullCrown, random.bits(), 0.08F);
    return plant;
}

void Placement::addGenerated(const Quad& quad, const QuadSite& site, std::vector<SitedPlant>& plants) const {
    struct Candidate {
        Stand stand;
        Random random;
        uint32_t rank;
        uint32_t species;
    };
    const uint32_t quadHash = hashOf(seed_, quad.x, quad.y);
    const Pattern& pattern = patternFor(quadHash);
    // With this, a density of half a tree a quad gives just that.
    const float rankOffset = unitFloat(mixBits(quadHash));
    const std::vector<int> ranks = site.ranksWorthTrying(stands_, scene_.file.forest.species.size());
    const dvec2 origin = quad.origin();

    // Which candidates survive is as good as random, so they are sifted in steps that need no branch.
    std::vector<Candidate> candidates(std::ranges::max(ranks), {.random = Random(0)});
    size_t count = 0;
    for (uint32_t rank = 0; rank < candidates.size(); ++rank) {
        const Stand stand = site.standAt(origin + dvec2(pattern[rank]));
        Random random(hashOf(quadHash, rank));
        const float chance = random.unit();
        const auto species = static_cast<uint32_t>(stands_.speciesAt(stand.blend, chance, random.unit()));
        candidates[count] = {stand, random, rank, species};
        count += std::cmp_less(rank, ranks[species]) ? 1 : 0;
    }
    size_t survivors = 0;
    for (const Candidate candidate : std::span(candidates).first(count)) {
        const float trees =
            stands_.treesPerSquareMetre(candidate.species, candidate.stand) * site.squareMetres();
        candidates[survivors] = candidate;
        survivors += static_cast<float>(candidate.rank) + rankOffset < trees ? 1 : 0;
    }

    plants.reserve(plants.size() + survivors);
    for (auto& [stand, random, rank, species] : std::span(candidates).first(survivors)) {
        const dvec2 point = origin + dvec2(pattern[rank]);
        if (scene_.inventory && scene_.inventory->standAt(point) != nullptr) continue;
        Plant plant = grow(species, stand, random.unit(), random);
        plant.id = {PlantLayer::Forest, {quad.x, quad.y}, rank};
        plant.ground = point;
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
            mapped->heightMetres > 0 ? mapped->heightMetres : stand.vigour * meanStandHeightMetres(scene_);
        const float density = treesPerSquareMetre(*scene_.inventory, *mapped, height, stand.cover);
        if (static_cast<float>(rank) + rankOffset >= density * site.squareMetres()) continue;

        Random random(hashOf(quadHash, rank));
        const size_t species = scene_.inventorySpecies[mapped->mix.pick(random.unit())];
        Stand sized = stand;
        sized.vigour = height / (kMeanCanopyHeight * scene_.species[species].standHeightMetres *
                                 static_cast<float>(scene_.file.forest.heightScale));
        Plant plant = grow(species, sized, random.between(kYoungShare, 1), random);
        plant.id = {PlantLayer::Forest, {quad.x, quad.y}, kPatternPoints + rank};
        plant.ground = point;
        plants.push_back({plant, stand});
    }
}

std::vector<SitedPlant> Placement::forestIn(const Quad& quad) const {
    const Inventory* inventory = scene_.inventory.get();
    const std::vector<Plant> listed = listedPlantsIn(scene_, quad);
    const bool generated = !scene_.file.forest.species.empty() && (inventory == nullptr || !inventory->alone);
    const bool mapped = inventory != nullptr && inventory->standAreas.bounds().overlaps(quad.box());
    if (!generated && !mapped && listed.empty()) return {};

    const QuadSite site(scene_, quad);
    std::vector<SitedPlant> candidates;
    if (generated) addGenerated(quad, site, candidates);
    if (mapped) addMapped(quad, site, candidates);
    for (const Plant& plant : listed) candidates.push_back({plant, site.standAt(plant.ground)});
    // The lattice blurs edges a little, so the density map itself has the last word on where it is 0.
    const std::vector<float> exactCover = setOnGround(scene_, site, candidates);
    std::erase_if(candidates, [&](const SitedPlant& sited) {
        return exactCover[&sited - candidates.data()] <= 0 && !sited.plant.listed;
    });
    return candidates;
}

std::vector<SitedPlant> Placement::undergrowthIn(const Quad& quad) const {
    const QuadSite site(scene_, quad);
    const uint32_t quadHash = hashOf(seed_, 0xf1002, quad.x, quad.y);
    std::vector<dvec2> points;
    for (const vec2 point : patternFor(quadHash)) points.push_back(quad.origin() + dvec2(point));
    const std::vector<float> depths = waterDepths(scene_, points, 0);
    const std::vector<Land> lands = landAt(scene_, {points, 0, depths});

    std::vector<SitedPlant> plants;
    for (size_t rank = 0; rank < points.size(); ++rank) {
        if (depths[rank] > -kLowestBankMetres) continue;
        const FloorSite floor{points[rank],
                              site.standAt(points[rank]),
                              lands[rank],
                              glm::length(site.gradientAt(points[rank])),
                              site.wholeCoverAt(points[rank]),
                              site.squareMetres() / kPatternPoints};
        Random random(hashOf(quadHash, rank));
        if (std::optional<Plant> plant = undergrowthAt(scene_, stands_, floor, random)) {
            plant->id = {PlantLayer::Undergrowth, {quad.x, quad.y}, static_cast<uint32_t>(rank)};
            plant->ground = floor.point;
            plants.push_back({*plant, floor.stand});
        }
    }
    setOnGround(scene_, site, plants);
    return plants;
}

std::vector<SitedPlant> Placement::placedIn(const Quad& quad) const {
    const auto found = placed_.find(quad);
    if (found == placed_.end()) return {};
    const QuadSite site(scene_, quad);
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
    setOnGround(scene_, site, plants);
    return plants;
}

}  // namespace verdure
