#include "render/species/growth/roots.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr int kSegments = 6;

/// A quarter of an ellipse, which leaves its parent level and goes straight down into the ground.
Stem growArch(vec3 from, float azimuth, float reachMetres, float radius) {
    const vec3 out = reachMetres * directionFrom(azimuth, kPiF / 2);
    Stem arch;
    for (int ring = 0; ring <= kSegments; ++ring) {
        const float share = static_cast<float>(ring) / kSegments;
        const float outward = glm::mix(std::sin(share * kPiF / 2), share, 0.4F);
        const float fall = from.z * (1 - std::cos(share * kPiF / 2));
        arch.push_back({from + outward * out - fall * kUp, radius * (1 - 0.3F * share)});
    }
    arch.push_back({arch.back().position - kBuriedMetres * kUp, arch.back().radius});
    return arch;
}

/// The points of limbs that are stout enough to bear a root, and clear of the trunk.
std::vector<ControlPoint> perchesOf(const Skeleton& skeleton, const Form& form) {
    std::vector<ControlPoint> perches;
    for (const Stem& stem : skeleton.stems) {
        std::ranges::copy_if(stem, std::back_inserter(perches), [&](const ControlPoint& point) {
            return point.radius > 0.1F * form.size.dbhCentimetres / 200 &&
                   glm::length(vec2(point.position)) > 0.04F * form.size.crownDiameterMetres &&
                   point.position.z > 0 && point.position.z < 0.62F * form.size.heightMetres;
        });
    }
    return perches;
}

}  // namespace

void addPropRoots(Skeleton& skeleton, const TrunkRecipe& trunk, Random& random) {
    for (int root = 0; root < trunk.propRoots; ++root) {
        const float height = trunk.propRootHeight * random.between(0.3F, 1);
        const ControlPoint from = pointAtHeight(skeleton.stems.front(), height);
        const float azimuth = kGoldenAngle * static_cast<float>(root) + 0.3F * random.bell();
        const float reach = from.radius + height * random.between(0.6F, 1.35F);
        const float radius = from.radius * random.between(0.26F, 0.42F);
        const Stem arch = growArch(from.position, azimuth, reach, radius);
        skeleton.stems.push_back(arch);
        // Each stilt sends out a lower arch of its own, so that the roots walk away from the tree.
        const vec3 knee = pointAlong(arch, random.between(0.35F, 0.65F)).position;
        skeleton.stems.push_back(
            growArch(knee, azimuth + random.between(-1, 1), 0.55F * reach, 0.7F * radius));
    }
}

void dropAerialRoots(Skeleton& skeleton, const TrunkRecipe& trunk, const Form& form, Random& random) {
    if (trunk.aerialRoots == 0) return;
    const std::vector<ControlPoint> perches = perchesOf(skeleton, form);
    for (int index = 0; index < trunk.aerialRoots && !perches.empty(); ++index) {
        ControlPoint point = perches[random.bits() % perches.size()];
        // Most are ropes, and a few have thickened into pillars.
        point.radius *= glm::mix(0.12F, 0.7F, std::pow(random.unit(), 3.0F));
        const float step = (point.position.z + kBuriedMetres) / kSegments;
        Stem root{point};
        for (int ring = 0; ring < kSegments; ++ring) {
            point.position += step * vec3(0.06F * vec2(randomDirection(random)), -1);
            point.carrier.reachMetres *= 0.4F;
            root.push_back(point);
        }
        skeleton.stems.push_back(std::move(root));
    }
}

}  // namespace verdure
