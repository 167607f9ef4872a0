#include "render/species/growth/skeleton.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

ControlPoint between(const ControlPoint& from, const ControlPoint& to, float share) {
    return {glm::mix(from.position, to.position, share),
            glm::mix(from.radius, to.radius, share),
            glm::mix(from.colour, to.colour, share),
            {glm::mix(from.carrier.reachMetres, to.carrier.reachMetres, share), to.carrier.phase}};
}

}  // namespace

std::array<vec3, 4> sprayCorners(const SprayPose& pose, const SprayRecipe& recipe, Random& random) {
    const vec3 along = unitOrUp(pose.direction);
    const vec3 facing = unitOrUp(pose.facing) + (recipe.scatter + 0.01F) * randomDirection(random);
    const vec3 right = unitOrUp(glm::cross(along, facing));
    const float halfWidth = 0.5F * pose.length * recipe.widthRatio;
    const float fold = random.between(0.2F, 0.7F);
    const vec3 middle =
        pose.base + 0.5F * pose.length * along - halfWidth * std::sin(fold) * glm::cross(right, along);
    const vec3 wing = halfWidth * std::cos(fold) * right;
    return {pose.base, middle + wing, pose.base + pose.length * along, middle - wing};
}

ControlPoint pointAlong(const Stem& stem, float share) {
    const float place = saturate(share) * static_cast<float>(stem.size() - 1);
    const size_t index = std::min(static_cast<size_t>(place), stem.size() - 2);
    return between(stem[index], stem[index + 1], place - static_cast<float>(index));
}

ControlPoint pointAtHeight(const Stem& stem, float heightMetres) {
    const auto above = std::ranges::find_if(
        stem, [&](const ControlPoint& point) { return point.position.z > heightMetres; });
    if (above == stem.begin()) return stem.front();
    if (above == stem.end()) return stem.back();
    const ControlPoint& below = *(above - 1);
    return between(below, *above, (heightMetres - below.position.z) / (above->position.z - below.position.z));
}

void fitStems(std::vector<Stem>& stems, float reachMetres, float topMetres) {
    vec2 reachAndTop(1e-3F);
    for (const Stem& stem : stems) {
        for (const ControlPoint& point : stem)
            reachAndTop = glm::max(reachAndTop, {glm::length(vec2(point.position)), point.position.z});
    }
    // A plant that has hardly spread, such as a single stem, must not be pulled over to one side.
    constexpr float kMostWidening = 1.6F;
    const float across = std::min(reachMetres / reachAndTop.x, stems.size() > 1 ? kMostWidening : 1);
    const float up = topMetres / reachAndTop.y;
    for (Stem& stem : stems) {
        for (ControlPoint& point : stem)
            point.position *= vec3(across, across, point.position.z > 0 ? up : 1);
    }
}

vec3 randomDirection(Random& random) {
    const float z = random.between(-1, 1);
    const float azimuth = random.between(0, kTurn);
    return {std::sqrt(1 - z * z) * vec2(std::cos(azimuth), std::sin(azimuth)), z};
}

vec3 unitOrUp(vec3 vector) {
    const float length = glm::length(vector);
    return length > 1e-12F ? vector / length : kUp;
}

vec3 directionFrom(float azimuth, float tilt) {
    return {std::sin(tilt) * vec2(std::cos(azimuth), std::sin(azimuth)), std::cos(tilt)};
}

}  // namespace verdure
