#include "render/plants/undergrowth.hpp"

#include <numeric>

#include "render/plants/bedding.hpp"
#include "render/plants/niches.hpp"
#include "render/plants/pattern.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/species/recipe.hpp"
#include "render/species/variant_choice.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {
namespace {

/// Scrub is placed on many more quads than the rest, so it looks at fewer of each quad's points.
constexpr int kScrubPoints = 128;

/// A point at which a group of plants may stand.
struct Group {
    dvec2 centre;
    uint32_t seed;
    float thinnestPatch;  ///< It stands only where its patch is fuller than this, from 0 to 1.
};

/// Whichever of its two species the scene has loaded. It is empty for the forest's own saplings.
std::optional<size_t> speciesOf(const Scene& scene, const UndergrowthRule& rule) {
    std::optional<size_t> other;
    for (size_t index = scene.firstFloorSpecies.value(); index < scene.species.size(); ++index) {
        const std::string& name = scene.species[index].name;
        if (name == rule.species) return index;
        if (name == rule.amongEvergreens) other = index;
    }
    return other;
}

/// Sows one quad by one rule.
class Sower {
public:
    Sower(const Placement& placement, const Quad& quad, const QuadSite& site, const UndergrowthRule& rule,
          uint32_t ruleNumber)
        : placement_(placement),
          scene_(placement.scene()),
          quad_(quad),
          site_(site),
          rule_(rule),
          species_(speciesOf(scene_, rule_)),
          ruleNumber_(ruleNumber) {}

    void sow(std::span<const FloorSite> sites, std::vector<SitedPlant>& plants) const {
        std::vector<Plant> sown;
        for (const Group& group : inPatches(groupsOn(sites))) addGroup(group, sown);
        if (sown.empty()) return;
        std::vector<dvec2> points(sown.size());
        std::ranges::transform(sown, points.begin(), &Plant::ground);
        const std::vector<float> depths = waterDepths(scene_, points, 0);
        std::vector<SitedPlant> kept;
        for (size_t index = 0; index < sown.size(); ++index) {
            if (depths[index] <= rule_.deepestWaterMetres)
                kept.push_back({sown[index], site_.standAt(points[index])});
        }
        site_.setOnGround(kept);
        bedIntoGround(scene_, scene_.species[sown.front().species].recipe->habit, rule_.steepestDegrees,
                      kept);
        plants.insert(plants.end(), kept.begin(), kept.end());
    }

private:
    /// Whether it could be taken for a tree of a list, standing or fallen.
    bool isWoody() const {
        if (!species_) return true;
        const Species& species = scene_.species[*species_];
        if (species.recipe->habit == Habit::Rubble) return false;
        const PlantSize largest = typicalSize(species, rule_.heightsMetres.y, 1);
        return species.kind == PlantKind::Object ? largest.crownDiameterMetres > 4 * largest.heightMetres
                                                 : largest.heightMetres > 2;
    }

    float perHectareAt(const FloorSite& site, bool woody) const {
        ByNiche niches = site.niches;
        if (woody && site.amongListedTrees) {
            niches = {};
            for (const Niche stated : {Niche::Shrubland, Niche::Slash, Niche::Brush})
                niches.at(static_cast<size_t>(stated)) = site.niches.at(static_cast<size_t>(stated));
        }
        return std::inner_product(niches.begin(), niches.end(), rule_.perHectare.begin(), 0.0F) *
               saturate(2.5F * (rule_.driest - site.dryness)) *
               saturate((rule_.highestOverTreeLineMetres - site.overTreeLineMetres) / 200);
    }

    std::vector<Group> groupsOn(std::span<const FloorSite> sites) const {
        const uint32_t quadHash = hashOf(placement_.seed(), 0xf1002, quad_.x, quad_.y, ruleNumber_);
        const float hectaresEach = site_.squareMetres() / 1e4F / static_cast<float>(sites.size());
        const float chanceEach = static_cast<float>(scene_.file.forest.undergrowth) * hectaresEach /
                                 (static_cast<float>(rule_.groupSize) * rule_.patchShare);
        const bool woody = isWoody();
        std::vector<Group> groups;
        for (size_t rank = 0; rank < sites.size(); ++rank) {
            const float chance = chanceEach * perHectareAt(sites[rank], woody);
            const uint32_t seed = hashOf(quadHash, rank);
            if (unitFloat(seed) < chance)
                groups.push_back({sites[rank].point, seed, unitFloat(seed) / chance});
        }
        return groups;
    }

    std::vector<Group> inPatches(std::vector<Group> groups) const {
        if (rule_.patchShare >= 1 || groups.empty()) return groups;
        std::vector<dvec2> points(groups.size());
        std::ranges::transform(groups, points.begin(), &Group::centre);
        const std::vector<float> noise = scene_.ground->noiseAt(
            points, hashOf(scene_.file.seed, 0xf1002, ruleNumber_), {rule_.patchMetres, 3, 0.7F}, 0);
        const float rim = normalQuantile(rule_.patchShare);
        std::vector<Group> kept;
        for (size_t index = 0; index < groups.size(); ++index) {
            if (glm::smoothstep(-0.6F, 0.6F, rim - noise[index]) > groups[index].thinnestPatch)
                kept.push_back(groups[index]);
        }
        return kept;
    }

    /// The members of a group are of one species. The first is the largest, and the others stand round it.
    void addGroup(const Group& group, std::vector<Plant>& plants) const {
        Random random(group.seed);
        const StandHistory history = site_.historyAt(group.centre);
        const float chance = random.unit();
        const size_t species = species_ ? *species_
                                        : placement_.stands()
                                              .species()
                                              .choose(site_.standAt(group.centre), chance,
                                                      scatteredAbout(history.kin, 0.4F, random.unit()))
                                              .species;
        // The saplings of a low woodland stay below it.
        const float mostMetres =
            species_ ? rule_.heightsMetres.y : 0.6F * scene_.species[species].standHeightMetres;
        const float tallestMetres = std::clamp(mostMetres, rule_.heightsMetres.x, rule_.heightsMetres.y);
        const auto members = static_cast<int>(1 + random.bits() % (2 * rule_.groupSize - 1));
        const float largest = glm::mix(0.15F, 1.0F, square(random.unit()));
        for (int member = 0; member < members; ++member) {
            const float size = member == 0 ? largest : largest * random.unit();
            Plant& plant = plants.emplace_back(
                grow(species, glm::mix(rule_.heightsMetres.x, tallestMetres, size), history, random));
            plant.ground = inQuad(group.centre +
                                  dvec2(0.6F * rule_.groupRadiusMetres * vec2{random.bell(), random.bell()}));
        }
    }

    /// What strays over the quad's border is reflected, so that as much stands there as anywhere.
    dvec2 inQuad(dvec2 point) const {
        constexpr double kSide = kPlantQuadMetres - 1e-3;
        return quad_.origin() + kSide - glm::abs(kSide - glm::abs(point - quad_.origin()));
    }

    Plant grow(size_t index, float heightMetres, const StandHistory& history, Random& random) const {
        const Species& species = scene_.species[index];
        Plant plant{
            .species = static_cast<uint16_t>(index),
            .variant = variantFor(species, heightMetres, species.kind == PlantKind::Tree, random.bits()),
            .size = typicalSize(species, heightMetres, 1),
            .yawRadians = 2 * kPiF * random.unit(),
            .lean = rule_.tilt * vec2{random.bell(), random.bell()}};
        if (species.kind == PlantKind::Shrub)
            plant.variant = static_cast<uint16_t>(random.bits() % species.variants);
        float& crown = plant.size.crownDiameterMetres;
        if (species.kind == PlantKind::Tree) {
            crown = std::min(crown, 0.7F * heightMetres);
            plant.size.dbhCentimetres = typicalSize(species, heightMetres, 0).dbhCentimetres;
        }
        crown *= random.between(rule_.widths.x, rule_.widths.y);
        const bool withered = random.unit() < rule_.witheredShare;
        plant.traits = drawTraits(history, withered, random);
        return plant;
    }

    const Placement& placement_;
    const Scene& scene_;
    Quad quad_;
    const QuadSite& site_;
    const UndergrowthRule& rule_;
    std::optional<size_t> species_;
    uint32_t ruleNumber_;
};

}  // namespace

std::vector<SitedPlant> undergrowthIn(const Placement& placement, PlantLayer layer, const Quad& quad,
                                      const QuadSite& site) {
    const Scene& scene = placement.scene();
    const bool scrub = layer == PlantLayer::Scrub;
    const Pattern& pattern = patternFor(hashOf(placement.seed(), 0xf1002, quad.x, quad.y));
    std::vector<dvec2> points(scrub ? kScrubPoints : kPatternPoints);
    for (size_t rank = 0; rank < points.size(); ++rank)
        points[rank] = quad.origin() + dvec2(pattern.at(rank));
    const std::vector<FloorSite> sites = floorSitesAt(scene, site, points);

    std::vector<SitedPlant> plants;
    ByNiche present{};
    for (const FloorSite& floor : sites)
        std::ranges::transform(present, floor.niches, present.begin(), std::plus());
    const Region& region = *scene.regions->regionsAt(std::array{quad.box().centre()}).front();
    for (uint32_t number = 0; number < undergrowthRules().size(); ++number) {
        const UndergrowthRule& rule = ruleIn(region, number);
        const bool suits =
            std::inner_product(present.begin(), present.end(), rule.perHectare.begin(), 0.0F) > 0;
        if (suits && rule.seenFromAfar == scrub)
            Sower(placement, quad, site, rule, number).sow(sites, plants);
    }
    for (uint32_t index = 0; index < plants.size(); ++index)
        plants[index].plant.id = {layer, {quad.x, quad.y}, index};
    return plants;
}

}  // namespace verdure
