// A columnar cactus is all stem. Its arms bud from the middle of the column, and turn up at an elbow.
#include <algorithm>
#include <cmath>

#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr int kElbowRings = 6;
constexpr int kUprightRings = 4;

/// Closes an upright stem with a hemisphere.
void addDome(Stem& stem) {
    const ControlPoint rim = stem.back();
    for (const float degrees : {22.0F, 45.0F, 68.0F, 90.0F}) {
        const float latitude = glm::radians(degrees);
        stem.push_back({rim.position + rim.radius * std::sin(latitude) * kUp,
                        std::max(rim.radius * std::cos(latitude), kThinnestRadiusMetres)});
    }
}

/// The column is thickest at about the height of its arms.
Stem growColumn(PlantRecipe recipe, const Form& form, Random& random) {
    recipe.trunk.leader = std::max(1 - form.size.dbhCentimetres / 200 / form.size.heightMetres, 0.5F);
    Stem column = growTrunk(recipe, form, 0.85F, random);
    const float top = column.back().position.z;
    for (ControlPoint& point : column) {
        point.radius *= 0.9F + 0.28F * std::sin(kPiF * saturate(point.position.z / top));
        point.colour = vec3(1);
    }
    addDome(column);
    return column;
}

/// An arm is pinched where it joins the column, and sags a little before it rises.
Stem growArm(const ControlPoint& from, vec3 reach, float topMetres, Random& random) {
    const float radius = from.radius * random.between(0.64F, 0.78F);
    const float rise = glm::length(reach) * random.between(0.6F, 0.95F);
    const float sag = random.between(0, 0.3F) * rise;
    Stem arm;
    for (int ring = 0; ring <= kElbowRings; ++ring) {
        const float share = static_cast<float>(ring) / kElbowRings;
        const float angle = share * kPiF / 2;
        const float height = rise * (1 - std::cos(angle)) - sag * std::sin(2 * angle);
        arm.push_back({from.position + std::sin(angle) * reach + height * kUp,
                       radius * glm::mix(0.55F, 1.0F, glm::smoothstep(0.1F, 0.7F, share))});
    }
    const vec3 elbow = arm.back().position;
    const float length = std::max(topMetres - elbow.z, radius);
    const vec3 upright = length * (kUp + 0.05F * random.bell() * unitOrUp(reach));
    for (int ring = 1; ring <= kUprightRings; ++ring) {
        const float share = static_cast<float>(ring) / kUprightRings;
        arm.push_back({elbow + share * upright, radius * (1 + 0.1F * std::sin(3.6F * share))});
    }
    addDome(arm);
    return arm;
}

}  // namespace

Skeleton growCactus(const PlantRecipe& recipe, const Form& form, Random& random) {
    const Stem column = growColumn(recipe, form, random);
    Skeleton skeleton{{column}};
    const float height = form.size.heightMetres;
    const auto arms =
        static_cast<int>(std::lround(static_cast<float>(recipe.trunk.forks) * random.between(0.5F, 1.3F)));
    const float firstAzimuth = random.between(0, kTurn);
    for (int arm = 0; arm < arms; ++arm) {
        const float start = glm::mix(form.crownBase, 1.0F, random.between(0, 0.3F));
        const ControlPoint from = pointAtHeight(column, start * height);
        const float azimuth = firstAzimuth + kGoldenAngle * static_cast<float>(arm) + 0.2F * random.bell();
        const float reach = (0.5F * form.size.crownDiameterMetres - from.radius) * random.between(0.65F, 1);
        const float top = height * glm::mix(start, 1.0F, random.between(0.3F, 0.8F));
        skeleton.stems.push_back(growArm(
            from, std::max(reach, 2.2F * from.radius) * directionFrom(azimuth, kPiF / 2), top, random));
    }
    return skeleton;
}

}  // namespace verdure
