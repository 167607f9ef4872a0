// Culms rise from one rootstock. The outer ones lean furthest, and each nods under its plume of leaves.
#include <algorithm>
#include <cmath>

#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr int kSegments = 12;
/// These are shares of the crown's diameter.
constexpr float kFootRadius = 0.12F;
constexpr float kPlumeRadius = 0.075F;

/// `outwardness` is 0 in the middle of the plant, and 1 at its edge.
Stem growCulm(const PlantRecipe& recipe, const Form& form, float azimuth, float outwardness, Random& random) {
    const vec3 foot =
        kFootRadius * form.size.crownDiameterMetres * outwardness * directionFrom(azimuth, kPiF / 2);
    const float vigour = random.between(0.62F, 1.05F);
    const LimbCourse course{
        .azimuth = azimuth + 0.4F * random.bell(),
        .tilt = 0.12F * outwardness * random.between(0.3F, 1.3F),
        .length = vigour * form.size.heightMetres,
        .radius = vigour * form.size.dbhCentimetres / 200,
        .sweep = glm::radians(recipe.limbs.sweep) * random.between(0.3F, 1) * (0.4F + outwardness),
        .crookedness = 0.01F,
        .segments = kSegments};
    Stem culm = growLimb({foot}, course, random);
    // A hollow culm keeps its thickness much further up than a limb does.
    for (ControlPoint& point : culm) point.radius = std::sqrt(point.radius * course.radius);
    culm.front().position.z = -kBuriedMetres;
    return culm;
}

void addPlume(Skeleton& skeleton, const Stem& culm, const PlantRecipe& recipe, const Form& form, int sprays,
              Random& random) {
    const float length = sprayLengthWithinBudget(recipe, form);
    for (int spray = 0; spray < sprays; ++spray) {
        const float level = random.unit();
        const ControlPoint node = pointAlong(culm, glm::mix(form.crownBase, 1.0F, level));
        const float tilt = random.between(0.9F, 1.5F);
        const vec3 out = directionFrom(random.between(0, kTurn), tilt);
        const float plume =
            kPlumeRadius * form.size.crownDiameterMetres * std::sin(kPiF * (0.15F + 0.85F * level));
        const SprayPose pose{node.position + plume * random.unit() * out,
                             out - 2 * recipe.sprays.droop * random.unit() * kUp, kUp + 0.5F * out,
                             length * (1.1F - 0.4F * level)};
        const vec3 outward = unitOrUp(vec3(vec2(node.position), 0.3F * level * node.position.z));
        skeleton.sprays.push_back({sprayCorners(pose, recipe.sprays, random), node.position - 0.3F * kUp,
                                   outward, node.carrier, 2 * level - 1});
    }
}

}  // namespace

Skeleton growBamboo(const PlantRecipe& recipe, const Form& form, Random& random) {
    Skeleton skeleton;
    const auto culms = static_cast<float>(recipe.trunk.stems);
    for (int culm = 0; culm < recipe.trunk.stems; ++culm) {
        const auto place = static_cast<float>(culm);
        skeleton.stems.push_back(
            growCulm(recipe, form, kGoldenAngle * place, std::sqrt(place / culms), random));
    }
    fitStems(skeleton.stems, 0.55F * form.size.crownDiameterMetres, form.size.heightMetres);
    const float sprays =
        spraysWanted(recipe, form) * square(recipe.sprays.length / sprayLengthWithinBudget(recipe, form));
    for (const Stem& culm : skeleton.stems)
        addPlume(skeleton, culm, recipe, form, static_cast<int>(sprays / culms), random);
    return skeleton;
}

}  // namespace verdure
