#include "render/terrain/stand_rules.hpp"

#include "render/scene/edits/edit_species.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

/// A stand that has the usual height of its species has this much more to come.
constexpr float kFinalOverUsual = 1.2F;
/// A region's woods may be taller than their species' usual heights, but are not grown past this.
constexpr float kTallestStature = 1.3F;
/// Crowding sets in at about 78% cover in a stand that the data found more open, and at 88% in a young one.
constexpr float kFullDepth = 1.5F;
constexpr float kFullDepthOfYoungStand = 2.1F;
constexpr float kSeedlingsPerHectare = 2000;
/// Planters weed out what has come up by itself, if it is no older than this.
constexpr int kWeededYears = 10;
constexpr double kListedBlockMetres = 4 * TreeIndex::kCellMetres;

/// How far a planting is a stand, and not a few trees among others.
float densenessOf(const Edit& paint) {
    return saturate(paint.perHectare / 800);
}

template <typename ValueOf>
float meanOver(const Scene& scene, std::span<const StandPart> parts, ValueOf valueOf) {
    float mean = 0;
    for (const StandPart& part : parts)
        mean += part.stems * std::invoke(valueOf, scene.species[part.species]);
    return mean;
}

HeightCurve curveOf(const Scene& scene, std::span<const StandPart> parts) {
    if (parts.empty()) return {};
    return {meanOver(scene, parts, [](const Species& species) { return species.heightCurve.ratePerYear; }),
            meanOver(scene, parts, [](const Species& species) { return species.heightCurve.shape; })};
}

float crownAtOneMetre(const Species& species) {
    return crownSquareMetres(typicalSize(species, species.standHeightMetres, 0)) /
           Cohort::crownAreaFactor(species.standHeightMetres);
}

/// Makes the shares add up to 1. Those that lack their stems get as many as their crowns need.
std::vector<StandPart> normalised(const Scene& scene, std::vector<StandPart> parts) {
    std::erase_if(parts, [](const StandPart& part) { return part.share <= 0; });
    vec2 totals(0);
    for (StandPart& part : parts) {
        if (part.stems == 0) part.stems = part.share / crownAtOneMetre(scene.species[part.species]);
        totals += vec2(part.share, part.stems);
    }
    for (StandPart& part : parts) {
        part.share /= totals.x;
        part.stems /= totals.y;
    }
    return parts;
}

std::vector<StandPart> partsOfForest(const Scene& scene) {
    std::vector<StandPart> parts;
    for (const SpeciesShare& entry : scene.file.forest.species) {
        const size_t species = parts.size();
        parts.push_back({species, scene.flora ? glm::dot(scene.canopyMix.shares[species], vec4(1))
                                              : static_cast<float>(entry.share)});
    }
    return normalised(scene, std::move(parts));
}

std::vector<StandPart> partsOfPlanting(const Edit& paint) {
    std::vector<StandPart> parts;
    for (const EditSpecies& species : paint.species)
        parts.push_back({species.index.value(), species.share, species.share});
    return parts;
}

}  // namespace

StandRules::StandRules(const Scene& scene)
    : scene_(scene), chooser_(speciesChooserOf(scene)), forestCurve_(curveOf(scene, partsOfForest(scene))) {}

float StandRules::potentialAt(const StandSite& site) const {
    // In a scene of listed trees alone, the scale of heights is that of their present size.
    const bool alone = scene_.inventory && scene_.inventory->alone;
    const float scale =
        alone ? 1 : static_cast<float>(scene_.file.forest.heightScale) * chooser_->statureIn(site.stand);
    return std::min(kFinalOverUsual * scale, mostPotential(scene_)) * stuntingAt(site.belowTreeLineMetres);
}

float StandRules::mostPotential(const Scene& scene) {
    return kFinalOverUsual * std::max(kTallestStature, static_cast<float>(scene.file.forest.heightScale));
}

Cohort StandRules::originalAt(const StandSite& site) const {
    const Stand& stand = site.stand;
    const float heightMetres = std::max(stand.vigour * stand.usualMetres, 0.1F);
    const float speciesMetres =
        stand.usualMetres / (static_cast<float>(scene_.file.forest.heightScale) * chooser_->statureIn(stand));
    const float depth = depthOfCover(std::max(stand.shelter, 0.02F));
    return {static_cast<float>(scene_.dataYear),
            GrowthPath(forestCurve_, heightMetres, potentialAt(site) * speciesMetres),
            depth / Cohort::crownAreaFactor(heightMetres), std::max(depth, kFullDepth)};
}

std::vector<StandPart> StandRules::listedPartsIn(dvec2 corner) const {
    const Inventory& inventory = *scene_.inventory;
    std::vector<StandPart> parts;
    for (const ListedTree& tree : inventory.trees.treesIn(corner, kListedBlockMetres)) {
        parts.push_back({scene_.inventorySpecies[tree.species],
                         static_cast<float>(CrownSums::of(tree, 0).squareMetres()), 0,
                         tree.size.dbhCentimetres, inventory.texts[tree.sourceSpecies]});
    }
    return normalised(scene_, std::move(parts));
}

std::span<const StandPart> StandRules::partsAt(const StandSite& site) const {
    constexpr float kBlendSteps = 32;
    const auto remembered = [&](const void* source, ivec2 place, auto make) -> std::span<const StandPart> {
        const auto [entry, isNew] = parts_.try_emplace({source, place.x, place.y});
        if (isNew) entry->second = make();
        return entry->second;
    };
    const Inventory* inventory = scene_.inventory.get();
    if (inventory != nullptr && 2 * site.stand.cover < site.wholeCover) {
        const dvec2 block = glm::floor(site.point / kListedBlockMetres);
        const auto listed =
            remembered(inventory, block, [&] { return listedPartsIn(block * kListedBlockMetres); });
        if (!listed.empty()) return listed;
    }
    if (const MappedStand* mapped = inventory != nullptr ? inventory->standAt(site.point) : nullptr) {
        return remembered(mapped, {}, [&] {
            std::vector<StandPart> parts;
            for (const auto& [species, share] : mapped->mix.shares)
                parts.push_back(
                    {scene_.inventorySpecies[species], static_cast<float>(share), static_cast<float>(share)});
            return normalised(scene_, std::move(parts));
        });
    }
    Stand stand = site.stand;
    stand.blend = std::round(kBlendSteps * stand.blend) / kBlendSteps;
    return remembered(nullptr, ivec2(kBlendSteps * stand.blend, stand.community), [&] {
        std::vector<StandPart> parts;
        for (const auto& [choice, share] : chooser_->choicesIn(stand))
            parts.push_back({choice.species, share});
        return normalised(scene_, std::move(parts));
    });
}

Generation StandRules::raised(std::span<const StandPart> parts, const StandSite& site, float year,
                              float heightMetres, float perHectare, float fullDepth) const {
    const float usualMetres = meanOver(scene_, parts, &Species::standHeightMetres);
    const float crown = meanOver(scene_, parts, [](const Species& species) {
        return species.kind == PlantKind::Tree ? crownAtOneMetre(species) : 0;
    });
    const float depthAtOneMetre = kSpacedCrownGain * crown * perHectare / 1e4F;
    return {{year, GrowthPath(curveOf(scene_, parts), heightMetres, potentialAt(site) * usualMetres),
             depthAtOneMetre, std::max(fullDepth, depthAtOneMetre * Cohort::crownAreaFactor(heightMetres))},
            parts,
            perHectare};
}

Generation StandRules::plantedBy(const Edit& paint, const StandSite& site) const {
    const auto [entry, isNew] = parts_.try_emplace({&paint, 0, 0});
    if (isNew) entry->second = partsOfPlanting(paint);
    const float heightMetres =
        paint.heightMetres.value_or(meanOver(scene_, entry->second, &Species::standHeightMetres));
    return raised(entry->second, site, static_cast<float>(paint.year), heightMetres, paint.perHectare,
                  kFullDepthOfYoungStand);
}

std::optional<Generation> StandRules::regrowthAfter(const Edit& felling, float keptShare,
                                                    const StandSite& site) const {
    // Open woodland comes back as open as it was, and nothing comes up where no trees stood.
    const float cover = std::min(site.stand.shelter, 1.5F * site.wholeCover);
    const float perHectare = kSeedlingsPerHectare * square(saturate(cover / 0.5F)) *
                             (1 - glm::smoothstep(0.1F, kMostKeptForRegrowth, keptShare));
    if (!felling.regrows || perHectare < 1 || partsAt(site).empty()) return std::nullopt;
    return raised(partsAt(site), site, static_cast<float>(felling.year) + kSeedingYears, 0, perHectare,
                  std::min(1.6F * depthOfCover(cover), kFullDepthOfYoungStand));
}

float StandRules::keptBy(const Edit& felling, const Generation& generation) const {
    // These are the diameters that part a generated stand's crowns into fifths, over that at its height.
    constexpr std::array kRelativeDiameters{0.48F, 0.75F, 0.95F, 1.2F, 1.7F};
    if (!felling.selects()) return felling.keep;
    const Cohort& cohort = generation.cohort;
    const float heightMetres = cohort.metresIn(std::max(static_cast<float>(felling.year), cohort.year()));
    const vec2 range = felling.dbhRangeCentimetres;
    const auto isInRange = [&](float dbh) { return dbh >= range.x && dbh <= range.y ? 1.0F : 0.0F; };
    float selected = 0;
    for (const StandPart& part : generation.parts) {
        if (!takesSpecies(scene_, felling, part.species, part.recorded)) continue;
        if (part.dbhCentimetres > 0 && generation.perHectare == 0) {
            selected +=
                part.share * isInRange(part.dbhCentimetres * heightMetres / cohort.metresIn(cohort.year()));
            continue;
        }
        const float usual = typicalSize(scene_.species[part.species], heightMetres, 0).dbhCentimetres;
        for (const float relative : kRelativeDiameters)
            selected += part.share * isInRange(relative * usual) / kRelativeDiameters.size();
    }
    return 1 - saturate(selected) * (1 - felling.keep);
}

float StandRules::sparedBy(const Edit& paint, const Edit& felling) {
    return paint.year - felling.year <= kWeededYears ? 1 - 0.95F * densenessOf(paint) : 1;
}

float StandRules::yearsGrownBefore(const Edit& paint) const {
    if (paint.op != EditOp::Paint || paint.plants != EditedPlants::Trees) return 0;
    const std::vector<StandPart> parts = partsOfPlanting(paint);
    const float usualMetres = meanOver(scene_, parts, &Species::standHeightMetres);
    const GrowthPath growth(curveOf(scene_, parts), paint.heightMetres.value_or(usualMetres),
                            kFinalOverUsual * usualMetres);
    return densenessOf(paint) * std::max(growth.ageYears() - kSeedingYears, 0.0F);
}

}  // namespace verdure
