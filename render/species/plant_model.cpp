#include "render/species/plant_model.hpp"

#include <algorithm>
#include <functional>

#include "render/core/parallel.hpp"
#include "render/species/fern.hpp"
#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"
#include "render/species/import/winter_form.hpp"
#include "render/species/limits.hpp"
#include "render/species/log.hpp"
#include "render/species/mesh/rock_mesh.hpp"
#include "render/species/mesh/spray_mesh.hpp"
#include "render/species/mesh/stem_mesh.hpp"
#include "render/species/mesh/stump.hpp"
#include "render/species/mesh/trunk_foot.hpp"
#include "render/species/paint/bark_texture.hpp"
#include "render/species/paint/spray_texture.hpp"

namespace verdure {
namespace {

// Materials are bark, then leaves if there are any, then twigs if the plant is ever bare.
constexpr int kBarkMaterial = 0;
constexpr int kLeafMaterial = 1;

int twigMaterial(const PlantRecipe& recipe) {
    return recipe.leaves ? 2 : 1;
}

/// No two trees of a stand have had the same neighbours.
Form variedForm(Form form, Random& random) {
    form.crownBase = std::min(form.crownBase * random.between(0.88F, 1.12F), 0.95F);
    form.widestAt = std::min(form.widestAt * random.between(0.75F, 1.25F), 0.9F);
    return form;
}

Skeleton grow(const PlantRecipe& recipe, const Form& form, Random& random) {
    if (recipe.habit == Habit::Whorled) return growWhorled(recipe, form, random);
    if (recipe.habit == Habit::Palm) return growPalm(recipe, form, random);
    return growBranching(recipe, form, random);
}

/// Twigs hide little, so a third as many cards, made larger, cost less to draw. They also reach back into
/// the crown, which turns clumps into the even haze of a winter tree.
std::vector<Spray> twigSprays(const std::vector<Spray>& sprays) {
    std::vector<Spray> twigs;
    for (size_t index = 0; index < sprays.size(); index += 3) {
        Spray twig = sprays[index];
        const vec3 pivot = glm::mix(twig.corners[0], twig.corners[2], 0.6F);
        for (vec3& corner : twig.corners) corner = glm::mix(pivot, corner, 1.7F);
        twigs.push_back(twig);
    }
    return twigs;
}

std::vector<PlantPart> meshSkeleton(const Skeleton& skeleton, const PlantRecipe& recipe, bool bare,
                                    Random& random) {
    PlantPart foot;
    if (recipe.trunk.buttressHeight > 0)
        foot = meshTrunkFoot(skeleton.stems.front(), recipe.trunk, kBarkMaterial, random);
    const std::vector<Spray> sprays = bare ? twigSprays(skeleton.sprays) : skeleton.sprays;
    std::array<size_t, kMeshLevels> wood{};
    std::array<size_t, kMeshLevels> cards{};
    for (size_t level = 0; level < kMeshLevels; ++level) {
        const size_t budget = kLevelTriangles[level] - foot.levels[level].indices.size() / 3;
        cards[level] = std::min(2 * sprays.size(), budget * (bare ? 40 : 74) / 100);
        wood[level] = std::min(budget - cards[level], bare ? budget : budget / 2);
    }
    std::vector<PlantPart> parts = meshStems(skeleton.stems, kBarkMaterial, wood);
    if (!foot.vertices.empty()) parts.push_back(std::move(foot));
    if (sprays.empty()) return parts;
    parts.push_back(bare ? meshSprays(sprays, twigMaterial(recipe), kTwigOpacity, cards)
                         : meshSprays(sprays, kLeafMaterial, kLeafOpacity, cards));
    return parts;
}

/// Growth only comes near the height it aims at, so the skeleton is stretched to meet it.
void fitHeight(Skeleton& skeleton, float heightMetres) {
    std::vector<vec3*> points;
    for (Stem& stem : skeleton.stems) {
        for (ControlPoint& point : stem) points.push_back(&point.position);
    }
    for (Spray& spray : skeleton.sprays) {
        for (vec3& corner : spray.corners) points.push_back(&corner);
    }
    const float stretch =
        heightMetres / std::ranges::max(points, {}, [](const vec3* point) { return point->z; })->z;
    for (vec3* point : points) point->z *= point->z > 0 ? stretch : 1;
    for (Spray& spray : skeleton.sprays) spray.clumpCentre.z *= stretch;
}

}  // namespace

std::vector<PlantMaterial> buildMaterials(const Species& species) {
    const PlantRecipe& recipe = *species.recipe;
    if (recipe.imported) return recipe.imported->materials;
    if (recipe.habit == Habit::Fern) return paintFern(recipe);
    if (recipe.habit == Habit::Log) return {paintLog(recipe.bark, recipe.seed)};
    if (recipe.habit == Habit::Stump) return paintStump(recipe.bark, recipe.seed);

    std::vector<std::function<PlantMaterial()>> painters{[&] { return paintBark(recipe.bark, recipe.seed); }};
    if (recipe.habit != Habit::Rock) {
        if (recipe.leaves) painters.emplace_back([&] { return paintLeafySprays(recipe, *recipe.leaves); });
        if (species.deciduous || !recipe.leaves)
            painters.emplace_back([&] { return paintBareSprays(recipe); });
    }
    std::vector<PlantMaterial> materials(painters.size());
    parallelFor(painters.size(), [&](size_t index) { materials[index] = painters[index](); });
    return materials;
}

PlantModel buildModel(const Species& species, int variant, bool leafless) {
    const PlantRecipe& recipe = *species.recipe;
    if (recipe.imported)
        return leafless && species.deciduous ? withoutLeaves(*recipe.imported) : recipe.imported->model;

    Random random(hashOf(recipe.seed, variant));
    const Form form = variedForm(variant < species.forestVariants ? recipe.forest : recipe.open, random);
    if (recipe.habit == Habit::Rock) return {form.size, {meshRock(recipe, form.size, kBarkMaterial, random)}};
    if (recipe.habit == Habit::Log)
        return {form.size, {meshLog(recipe, form.size, random)}, /*hasCrown=*/false};
    if (recipe.habit == Habit::Stump)
        return {form.size, meshStump(recipe, form.size, random), /*hasCrown=*/false};
    const bool bare = !recipe.leaves || (leafless && species.deciduous);
    if (recipe.habit == Habit::Fern) return {form.size, {meshFern(recipe, form.size, bare, random)}};

    Skeleton skeleton = grow(recipe, form, random);
    fitHeight(skeleton, form.size.heightMetres);
    tintBark(skeleton, recipe.bark, form);
    return {form.size, meshSkeleton(skeleton, recipe, bare, random)};
}

}  // namespace verdure
