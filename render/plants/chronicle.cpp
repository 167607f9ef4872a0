#include "render/plants/chronicle.hpp"

#include "render/plants/pattern.hpp"
#include "render/plants/quad_site.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/way_field.hpp"
#include "shaders/mesh_choice.h"

namespace verdure {
namespace {

/// The share of a stand's crowns that belong to weaker trees than this one. Height decides most of it, and
/// chance the rest.
float vitalityOf(const Plant& tree, float relativeHeight) {
    Random random(hashOf(tree.traits, 0x717a));
    const float dominance = glm::smoothstep(0.45F, 1.4F, relativeHeight + 0.08F * random.bell());
    return glm::mix(0.4F * random.unit(), 0.999F, dominance);
}

bool isInTheWay(const Scene& scene, const Plant& plant, const NearWay& near) {
    // The undergrowth has its own rules for water.
    if (near.way->isRiver() && isUndergrowth(plant.id.layer)) return false;
    // A tree whose place the user gave stays there, whatever width a map gives a road.
    const bool isMeasured =
        plant.listed ? !scene.inventory->placesAreMadeUp : plant.id.layer == PlantLayer::Placed;
    if (isMeasured && near.way->editNumber == 0) return false;
    // An avenue is planted tree by tree, on the verges.
    if (plant.id.layer == PlantLayer::Edited &&
        editsNumbered(scene, plant.id.point / kPatternPoints).front().op == EditOp::Plant)
        return near.edgeMetres() < 0;
    const vec2 size(plant.size.heightMetres, plant.size.crownDiameterMetres);
    return near.edgeMetres() < near.clearedMetres() + (gpu::liesDown(size) ? 0.4F * size.y : 0);
}

}  // namespace

Chronicle::Chronicle(const Scene& scene, const Quad& quad, const QuadSite& site)
    : scene_(scene),
      site_(site),
      edits_(editsTouching(scene, quad.box())),
      rules_(scene),
      brush_(scene, quad, site, rules_, edits_),
      fates_(scene, rules_, edits_),
      isTimeless_(edits_.empty() && scene.year == scene.dataYear) {}

Life Chronicle::lifeOf(const SitedPlant& sited) const {
    const auto& [plant, stand] = sited;
    const Species& species = scene_.species[plant.species];
    Life life{sited, static_cast<float>(scene_.dataYear), GrowthPath(plant.size.heightMetres)};
    if (scene_.year == scene_.dataYear) return life;

    const StandSite site = site_.standSiteAt(plant.ground, stand);
    life.vitality = 0.5F;
    if (plant.id.layer == PlantLayer::Forest && species.kind != PlantKind::Shrub) {
        const float relativeHeight =
            plant.size.heightMetres / std::max(stand.vigour * stand.usualMetres, 0.1F);
        life.cohort = rules_.originalAt(site);
        life.vitality = vitalityOf(plant, relativeHeight);
        life.openness = StandModel::openness(stand.shelter);
        life.pace = 1 - 0.55F * stand.shelter * (1 - glm::smoothstep(0.35F, 0.75F, relativeHeight));
    }
    life.growth = growthOf(species, plant.size.heightMetres, rules_.potentialAt(site), life.vitality);
    return life;
}

std::vector<SitedPlant> Chronicle::standing(PlantLayer layer, std::span<const SitedPlant> sown,
                                            float share) const {
    std::vector<Life> raised;
    brush_.addLives(layer, share, raised);
    std::vector<SitedPlant> plants;
    plants.reserve(sown.size() + raised.size());
    const auto follow = [&](const Life& life) {
        if (const std::optional<Plant> plant = fates_.standing(life))
            plants.push_back({*plant, life.start.stand});
    };
    for (const SitedPlant& sited : sown) isTimeless_ ? plants.push_back(sited) : follow(lifeOf(sited));
    const size_t onGround = plants.size();
    std::ranges::for_each(raised, follow);
    if (plants.size() > onGround) site_.setOnGround(std::span(plants).subspan(onGround));
    settle(plants);
    return plants;
}

std::vector<SitedPlant> Chronicle::remains(PlantLayer layer, std::span<const SitedPlant> sown) const {
    std::vector<Life> lives;
    lives.reserve(sown.size());
    for (const SitedPlant& sited : sown) lives.push_back(lifeOf(sited));
    brush_.addLives(layer, 1, lives);
    std::vector<SitedPlant> left;
    for (const Life& life : lives) {
        if (const std::optional<Plant> plant = fates_.remains(life))
            left.push_back({*plant, life.start.stand});
    }
    if (!left.empty()) site_.setOnGround(left);
    settle(left);
    return left;
}

void Chronicle::weed(std::vector<SitedPlant>& undergrowth) const {
    std::erase_if(undergrowth, [&](const SitedPlant& sited) { return fates_.removes(sited.plant); });
    settle(undergrowth);
}

void Chronicle::settle(std::vector<SitedPlant>& plants) const {
    for (auto& [plant, stand] : plants) stand = site_.presentStandAt(plant.ground, stand);
    if (!hasWays(scene_)) return;
    std::vector<bool> inTheWay(plants.size());
    for (const NearWay& near : waysNear(scene_, placesOf(plants), 0)) {
        const Plant& plant = plants[near.site].plant;
        if (isInTheWay(scene_, plant, near)) inTheWay[near.site] = true;
    }
    std::erase_if(plants, [&](const SitedPlant& sited) { return inTheWay[&sited - plants.data()]; });
}

bool mayHoldRemains(const Scene& scene, const Quad& quad) {
    return (scene.year > scene.dataYear && !scene.file.forest.species.empty()) ||
           editsLeaveStumps(scene, quad);
}

float largestGrownMetres(const Scene& scene, float largestAtStartMetres) {
    const auto hasGrown = [&](const Edit& edit) { return edit.year < scene.year; };
    if (scene.year <= scene.dataYear && std::ranges::none_of(editsOf(scene), hasGrown))
        return largestAtStartMetres;
    float largest = GrowthPath::kMostOvershoot * largestAtStartMetres;
    for (const Species& species : scene.species) {
        if (species.kind == PlantKind::Object) continue;
        const PlantSize size = typicalSize(
            species, kMostIndividualGrowth * StandRules::mostPotential(scene) * species.standHeightMetres, 1);
        largest = std::max({largest, size.heightMetres, size.crownDiameterMetres});
    }
    return largest;
}

}  // namespace verdure
