// Fronds spiral out of the bud: the youngest stand upright, and the oldest hang.
#include <algorithm>
#include <cmath>

#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr float kFrondsAtFullDensity = 28;
constexpr int kPanelsPerSide = 9;
constexpr float kBareStalk = 0.16F;

/// From a point of the midrib to the tip of its leaflet.
vec3 leaflet(const Stem& midrib, float share, vec3 sideways, float length, float droop) {
    const vec3 heading =
        unitOrUp(pointAlong(midrib, share + 0.05F).position - pointAlong(midrib, share - 0.05F).position);
    const float taper = 0.3F + 0.7F * std::sin(kPiF * std::pow(saturate(share), 0.8F));
    return length * taper * unitOrUp(sideways + (0.25F + square(share)) * heading - droop * kUp);
}

void addLeaflets(Skeleton& skeleton, const Stem& midrib, vec3 sideways, float length, float droop,
                 float paleness) {
    const vec3 bud = midrib.front().position;
    for (int panel = 0; panel < kPanelsPerSide; ++panel) {
        const float near = glm::mix(kBareStalk, 1.0F, static_cast<float>(panel) / kPanelsPerSide);
        const float far = near + (1 - kBareStalk) / kPanelsPerSide;
        const ControlPoint from = pointAlong(midrib, near);
        const vec3 to = pointAlong(midrib, far).position;
        skeleton.sprays.push_back({{from.position, to, to + leaflet(midrib, far, sideways, length, droop),
                                    from.position + leaflet(midrib, near, sideways, length, droop)},
                                   from.position - length * kUp,
                                   unitOrUp(from.position - bud),
                                   from.carrier,
                                   paleness});
    }
}

}  // namespace

Skeleton growPalm(const PlantRecipe& recipe, const Form& form, Random& random) {
    Skeleton skeleton{{growTrunk(recipe, form, 0.75F, random)}, {}};
    const ControlPoint bud = skeleton.stems.front().back();
    snapOff(skeleton.stems.front(), 1.5F * bud.radius, random);

    const int fronds = std::max(3, static_cast<int>(kFrondsAtFullDensity * recipe.crown.density));
    for (int frond = 0; frond < fronds; ++frond) {
        const float age = (static_cast<float>(frond) + 0.5F) / static_cast<float>(fronds);
        const float tilt = glm::mix(recipe.limbs.topAngle, recipe.limbs.lowAngle, age) + 5 * random.bell();
        const LimbCourse course{.azimuth = kGoldenAngle * static_cast<float>(frond) + 0.2F * random.bell(),
                                .tilt = glm::radians(tilt),
                                .length = 0.56F * form.size.crownDiameterMetres * random.between(0.85F, 1.1F),
                                .radius = 0.3F * bud.radius,
                                .sweep = glm::radians(recipe.limbs.sweep) * (1.1F - 0.7F * age),
                                .crookedness = recipe.limbs.crookedness,
                                .segments = kPanelsPerSide};
        Stem midrib = growLimb(bud, course, random);
        const vec3 across = directionFrom(course.azimuth + kPiF / 2, kPiF / 2);
        const vec3 twist = recipe.sprays.scatter * random.between(-1, 1) * kUp;
        const float droop = recipe.sprays.droop * (0.3F + 2 * age);
        // The oldest fronds turn yellow before they fall.
        const float paleness = 9 * std::pow(age, 12.0F) - 0.7F;
        for (const float side : {1.0F, -1.0F})
            addLeaflets(skeleton, midrib, side * (across + twist), recipe.sprays.length, droop, paleness);
        skeleton.stems.push_back(std::move(midrib));
    }
    return skeleton;
}

}  // namespace verdure
