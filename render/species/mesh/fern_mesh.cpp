#include <algorithm>
#include <cmath>

#include "render/species/fern.hpp"
#include "render/species/growth/skeleton.hpp"
#include "render/species/paint/stalk_texture.hpp"

namespace verdure {
namespace {

constexpr uint32_t kSegments = 12;
constexpr uint32_t kRowVertices = 3;
constexpr float kFrondsAtFullDensity = 20;
constexpr int kMostFronds = 60;

struct FrondLevel {
    uint32_t rowStep;
    bool folded;  ///< Whether it keeps its midrib.
};
constexpr std::array<FrondLevel, kMeshLevels> kFrondLevels{
    {{1, true}, {2, true}, {3, true}, {2, false}, {3, false}}};

struct Frond {
    std::array<vec3, kSegments + 1> midrib;
    float azimuth;
    float twist;  ///< Radians about the midrib, by its tip.
    float droop;  ///< Of the edges below the midrib, as a share of the half width.
    vec3 tint;
};

/// About one unit long. `age` is 0 for the innermost, and 1 for the outermost.
Frond growFrond(const PlantRecipe& recipe, vec2 foot, float azimuth, float age, bool collapsed,
                Random& random) {
    const LimbRecipe& limbs = recipe.limbs;
    // The oldest frond of a fern turns rusty, whereas the oldest stalks of a herb or reed fade to straw.
    const vec3 faded = hasStalks(recipe) ? vec3(1.55F, 1.05F, 1.45F) : vec3(1.5F, 0.55F, 0.75F);
    const float tilt = glm::radians(glm::mix(limbs.topAngle, limbs.lowAngle, std::pow(age, 1.1F)) +
                                    7 * random.bell() + (collapsed ? 45.0F : 0));
    const float arch = -glm::radians(limbs.sweep) * random.between(0.75F, 1.3F);
    const float veer = 0.55F * random.bell();
    const float length = random.between(0.68F, 1.05F);
    const float paleness = 0.15F * random.bell() + 0.3F * (0.5F - age);
    const float browning = collapsed ? 0 : glm::smoothstep(0.8F, 0.95F, age);
    Frond frond{.azimuth = azimuth,
                .twist = 0.45F * random.bell(),
                .droop = random.between(0, 0.55F) + (collapsed ? 0.2F : 0),
                .tint = glm::mix(1.0F + paleness * vec3(1.3F, 1.1F, 0.6F), faded, browning)};
    frond.midrib[0] = vec3(foot, 0) + 0.04F * directionFrom(azimuth, kPiF / 2) - 0.02F * kUp;
    for (uint32_t row = 0; row < kSegments; ++row) {
        const float along = (static_cast<float>(row) + 0.5F) / kSegments;
        vec3 next =
            frond.midrib[row] +
            length / kSegments * directionFrom(azimuth + veer * along, tilt + arch * std::pow(along, 1.6F));
        next.z = std::max(next.z, 0.04F * along);
        frond.midrib[row + 1] = next;
    }
    return frond;
}

void fitFronds(std::vector<Frond>& fronds, const PlantSize& size) {
    vec2 reachAndTop(1e-3F);
    for (const Frond& frond : fronds) {
        for (const vec3& point : frond.midrib)
            reachAndTop = glm::max(reachAndTop, {glm::length(vec2(point)), point.z});
    }
    const vec2 scale = vec2(0.55F * size.crownDiameterMetres, size.heightMetres) / reachAndTop;
    for (Frond& frond : fronds) {
        for (vec3& point : frond.midrib) point *= vec3(scale.x, scale.x, scale.y);
    }
}

void addFrondVertices(PlantPart& part, const Frond& frond, float heightMetres, Random& random) {
    float length = 0;
    for (uint32_t row = 0; row < kSegments; ++row)
        length += glm::distance(frond.midrib[row], frond.midrib[row + 1]);
    const float halfWidth = 0.29F * length / kFrondDesigns;
    const auto design = static_cast<float>(random.bits() % kFrondDesigns);
    const float phase = random.unit();
    for (uint32_t row = 0; row <= kSegments; ++row) {
        const float along = static_cast<float>(row) / kSegments;
        const vec3 anchor = frond.midrib[row];
        const vec3 heading =
            unitOrUp(frond.midrib[std::min(row + 1, kSegments)] - frond.midrib[std::max(row, 1U) - 1]);
        const vec3 face = unitOrUp(glm::cross(heading, directionFrom(frond.azimuth + kPiF / 2, kPiF / 2)));
        const vec3 normal = unitOrUp(face + frond.twist * along * glm::cross(heading, face));
        const vec3 across = glm::cross(heading, normal);
        for (const float side : {-1.0F, 0.0F, 1.0F}) {
            vec3 offset = halfWidth * (side * across - std::abs(side) * frond.droop * normal);
            offset.z = std::min(offset.z, heightMetres - anchor.z);
            part.vertices.push_back(
                {.anchor = anchor,
                 .offset = offset,
                 .normal = unitOrUp(normal + side * frond.droop * across),
                 .crownNormal = unitOrUp(0.3F * unitOrUp(anchor + offset) + 0.2F * kUp + normal),
                 .uv{(design + 0.5F + 0.5F * side) / kFrondDesigns, 0.002F + 0.996F * along},
                 .colour = frond.tint * (0.4F + 0.85F * along),
                 .branchReach = along * length,
                 .branchPhase = phase,
                 .random = phase});
        }
    }
}

void addFrondTriangles(std::vector<uint32_t>& indices, uint32_t first, FrondLevel level) {
    const uint32_t columnStep = level.folded ? 1 : 2;
    for (uint32_t row = 0; row < kSegments; row += level.rowStep) {
        for (uint32_t column = 0; column + 1 < kRowVertices; column += columnStep) {
            const uint32_t near = first + row * kRowVertices + column;
            const uint32_t far = near + level.rowStep * kRowVertices;
            indices.insert(indices.end(),
                           {near, near + columnStep, far + columnStep, near, far + columnStep, far});
        }
    }
}

}  // namespace

PlantPart meshFern(const PlantRecipe& recipe, const PlantSize& size, bool withered, Random& random) {
    constexpr int kStandingInWinter = 2;
    const int count =
        std::clamp(static_cast<int>(kFrondsAtFullDensity * recipe.crown.density), 8, kMostFronds);
    // An old plant's rootstock has divided, so its fronds come from several crowns and cross each other.
    std::array<vec2, 3> feet{};
    for (vec2& foot : feet) foot = 0.32F * vec2(randomDirection(random));
    std::vector<Frond> fronds;
    for (int index = 0; index < count; ++index) {
        const float azimuth = kGoldenAngle * static_cast<float>(index) + 0.5F * random.bell();
        const float age = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        fronds.push_back(growFrond(recipe, feet.at(static_cast<size_t>(index) % feet.size()), azimuth, age,
                                   withered && index >= kStandingInWinter, random));
    }
    fitFronds(fronds, size);

    PlantPart part{PartShape::Cards, withered ? kDeadFrondMaterial : kLiveFrondMaterial};
    for (const Frond& frond : fronds) {
        const auto first = static_cast<uint32_t>(part.vertices.size());
        addFrondVertices(part, frond, size.heightMetres, random);
        for (size_t level = 0; level < kMeshLevels; ++level)
            addFrondTriangles(part.levels[level].indices, first, kFrondLevels[level]);
    }
    return part;
}

}  // namespace verdure
