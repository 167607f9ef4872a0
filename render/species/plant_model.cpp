#include "render/species/plant_model.hpp"

#include <algorithm>
#include <functional>

#include "render/core/parallel.hpp"
#include "render/species/fern.hpp"
#include "render/species/growth/dieback.hpp"
#include "render/species/growth/growth.hpp"
#include "render/species/growth/specimen.hpp"
#include "render/species/growth/trunk.hpp"
#include "render/species/import/winter_form.hpp"
#include "render/species/limits.hpp"
#include "render/species/log.hpp"
#include "render/species/mesh/pad_mesh.hpp"
#include "render/species/mesh/rock_mesh.hpp"
#include "render/species/mesh/rubble_mesh.hpp"
#include "render/species/mesh/spray_mesh.hpp"
#include "render/species/mesh/sprig_mesh.hpp"
#include "render/species/mesh/stem_mesh.hpp"
#include "render/species/mesh/stump.hpp"
#include "render/species/mesh/trunk_foot.hpp"
#include "render/species/paint/bark_texture.hpp"
#include "render/species/paint/rib_texture.hpp"
#include "render/species/paint/spray_texture.hpp"
#include "render/species/paint/stalk_texture.hpp"

namespace verdure {
namespace {

// Materials are bark, then leaves if there are any, then bare twigs.
constexpr int kBarkMaterial = 0;
constexpr int kLeafMaterial = 1;

int twigMaterial(const PlantRecipe& recipe) {
    return recipe.leaves ? 2 : 1;
}

/// Each card of these habits is a part of one large leaf or tuft, and not a leafy twig.
bool hasRosettes(const PlantRecipe& recipe) {
    return recipe.habit == Habit::Palm || recipe.habit == Habit::Rosette;
}

/// Twigs hide little, so a third as many cards, made larger, cost less to draw. They also reach back into
/// the crown, which turns clusters into the even haze of a winter tree.
std::vector<Spray> twigSprays(const std::vector<Spray>& sprays) {
    std::vector<Spray> twigs;
    Random random(0);
    float topMetres = 0;
    for (const Spray& spray : sprays)
        topMetres = std::max({topMetres, spray.corners[0].z, spray.corners[2].z});
    for (size_t index = 0; index < sprays.size(); index += 3) {
        Spray twig = sprays[index];
        const vec3 pivot = glm::mix(twig.corners[0], twig.corners[2], 0.6F);
        const vec3 way = randomDirection(random) - 0.8F * twig.crownOutward;
        const vec3 shift = 0.6F * glm::distance(twig.corners[0], twig.corners[2]) * random.unit() * way;
        for (vec3& corner : twig.corners) {
            corner = glm::mix(pivot, corner, 1.7F) + shift;
            corner.z = std::min(corner.z, topMetres);
        }
        twigs.push_back(twig);
    }
    return twigs;
}

std::array<size_t, kMeshLevels> spareTriangles(const std::vector<PlantPart>& parts) {
    std::array<size_t, kMeshLevels> spare = kLevelTriangles;
    for (const PlantPart& part : parts) {
        for (size_t level = 0; level < kMeshLevels; ++level)
            spare[level] -= std::min(spare[level], part.levels[level].indices.size() / 3);
    }
    return spare;
}

/// `recipe` is the species' own, from which its textures are painted. `trunk` is that of the one specimen.
std::vector<PlantPart> meshSkeleton(const Skeleton& skeleton, const PlantRecipe& recipe,
                                    const TrunkRecipe& trunk, bool bare, Random& random) {
    PlantPart foot;
    if (trunk.buttressHeight > 0) foot = meshTrunkFoot(skeleton.stems.front(), trunk, kBarkMaterial, random);
    std::vector<Spray> twigs = bare ? twigSprays(skeleton.sprays) : std::vector<Spray>();
    twigs.insert(twigs.end(), skeleton.deadSprays.begin(), skeleton.deadSprays.end());
    const size_t leafy = bare ? 0 : skeleton.sprays.size();
    std::array<size_t, kMeshLevels> wood{};
    std::array<size_t, kMeshLevels> twigCards{};
    std::array<size_t, kMeshLevels> leafCards{};
    for (size_t level = 0; level < kMeshLevels; ++level) {
        const size_t budget = kLevelTriangles[level] - foot.levels[level].indices.size() / 3;
        twigCards[level] = std::min(2 * twigs.size(), budget * (bare ? 40 : 6) / 100);
        leafCards[level] = std::min(2 * leafy, budget * 74 / 100 - twigCards[level]);
        wood[level] = std::min(budget - twigCards[level] - leafCards[level], bare ? budget : budget / 2);
    }
    std::vector<PlantPart> parts = meshStems(skeleton.stems, kBarkMaterial, wood);
    if (!foot.vertices.empty()) parts.push_back(std::move(foot));
    if (leafy > 0) {
        const SprayTexture leaves{kLeafMaterial, leafyDesignsOf(recipe), kLeafOpacity, !hasRosettes(recipe)};
        parts.push_back(meshSprays(skeleton.sprays, leaves, leafCards));
    }
    if (!twigs.empty())
        parts.push_back(
            meshSprays(twigs, {twigMaterial(recipe), kMostSprayDesigns, kTwigOpacity, true}, twigCards));
    if (leafy > 0 && hasSprigs(recipe))
        partIntoSprigs(*std::ranges::find(parts, kLeafMaterial, &PlantPart::material),
                       sprigsOfDesigns(recipe, *recipe.leaves), spareTriangles(parts));
    return parts;
}

std::vector<vec3*> pointsOf(Skeleton& skeleton) {
    std::vector<vec3*> points;
    for (Stem& stem : skeleton.stems) {
        for (ControlPoint& point : stem) points.push_back(&point.position);
    }
    for (std::vector<Spray>* sprays : {&skeleton.sprays, &skeleton.deadSprays}) {
        for (Spray& spray : *sprays) {
            for (vec3& corner : spray.corners) points.push_back(&corner);
        }
    }
    return points;
}

/// A list gives the place of a tree's trunk or of its crown, so the crown must stand over the foot.
void centreCrown(Skeleton& skeleton) {
    if (skeleton.sprays.empty()) return;
    vec3 centre(0);
    for (const Spray& spray : skeleton.sprays)
        centre += (spray.corners[0] + spray.corners[2]) / static_cast<float>(2 * skeleton.sprays.size());
    std::vector<vec3*> points = pointsOf(skeleton);
    for (Spray& spray : skeleton.sprays) points.push_back(&spray.clusterCentre);
    for (vec3* point : points) *point -= vec3(vec2(centre) * glm::smoothstep(0.0F, centre.z, point->z), 0);
}

/// Growth only comes near the height it aims at, so the skeleton is stretched to meet it.
void fitHeight(Skeleton& skeleton, float heightMetres) {
    const std::vector<vec3*> points = pointsOf(skeleton);
    const float stretch =
        heightMetres / std::ranges::max(points, {}, [](const vec3* point) { return point->z; })->z;
    for (vec3* point : points) point->z *= point->z > 0 ? stretch : 1;
    for (Spray& spray : skeleton.sprays) spray.clusterCentre.z *= stretch;
}

}  // namespace

std::vector<PlantMaterial> buildMaterials(const Species& species) {
    const PlantRecipe& recipe = *species.recipe;
    if (recipe.imported) return recipe.imported->materials;
    if (recipe.leaves && hasStalks(recipe)) return paintStalks(recipe, *recipe.leaves);
    if (recipe.habit == Habit::Fern) return paintFern(recipe);
    if (recipe.habit == Habit::Log) return {paintLog(recipe.bark, recipe.seed)};
    if (recipe.habit == Habit::Stump) return paintStump(recipe.bark, recipe.seed);
    if (recipe.habit == Habit::Cactus) return {paintRibs(recipe.bark, recipe.seed)};

    std::vector<std::function<PlantMaterial()>> painters{[&] { return paintBark(recipe.bark, recipe.seed); }};
    if (hasSkeleton(recipe.habit)) {
        if (recipe.leaves) painters.emplace_back([&] { return paintLeafySprays(recipe, *recipe.leaves); });
        if (species.deciduous || !recipe.leaves || !hasRosettes(recipe))
            painters.emplace_back([&] { return paintBareSprays(recipe); });
    }
    std::vector<PlantMaterial> materials(painters.size());
    parallelFor(painters.size(), [&](size_t index) { materials[index] = painters[index](); });
    return materials;
}

PlantModel buildModel(const Species& species, int variant, bool leafless) {
    if (const auto& imported = species.recipe->imported)
        return leafless && species.deciduous ? withoutLeaves(*imported) : imported->model;

    Random random(hashOf(species.recipe->seed, variant));
    const Specimen specimen = specimenOf(species, variant, random);
    const PlantRecipe& recipe = specimen.recipe;
    const Form& form = specimen.form;
    if (recipe.habit == Habit::Rock) return {form.size, {meshRock(recipe, form.size, kBarkMaterial, random)}};
    if (recipe.habit == Habit::Rubble)
        return {form.size, {meshRubble(recipe, form.size, kBarkMaterial, random)}};
    if (recipe.habit == Habit::Log)
        return {form.size, {meshLog(recipe, form.size, random)}, /*hasCrown=*/false};
    if (recipe.habit == Habit::Stump)
        return {form.size, meshStump(recipe, form.size, random), /*hasCrown=*/false};
    if (recipe.habit == Habit::Pads) return {form.size, {meshPads(recipe, form.size, kBarkMaterial, random)}};
    const bool bare = !recipe.leaves || (leafless && species.deciduous);
    if (recipe.habit == Habit::Fern) return {form.size, {meshFern(recipe, form.size, bare, random)}};

    Skeleton skeleton = growSkeleton(recipe, form, random);
    tintBark(skeleton, recipe.bark, form);
    dieBack(skeleton, recipe.bark, form);
    fitHeight(skeleton, form.size.heightMetres);
    if (species.kind == PlantKind::Tree && recipe.habit != Habit::Palm) centreCrown(skeleton);
    // A stand would stretch a few bare arms sideways, in an attempt to make them fill a circle.
    const bool hasCrown = !branchesLate(recipe.habit);
    return {form.size, meshSkeleton(skeleton, *species.recipe, recipe.trunk, bare, random), hasCrown};
}

}  // namespace verdure
