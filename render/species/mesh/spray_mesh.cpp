#include "render/species/mesh/spray_mesh.hpp"

#include <span>

#include "render/species/limits.hpp"
#include "render/species/mesh/card_levels.hpp"
#include "render/species/paint/bough_texture.hpp"
#include "render/species/paint/spray_texture.hpp"

namespace verdure {
namespace {

/// Leaves differ from limb to limb and from spray to spray, along a line from bluish dark to yellowish pale.
vec3 sprayTint(const Spray& spray, Random& random) {
    const float limb = 2 * glm::fract(7 * spray.carrier.phase) - 1;
    return 1.0F + vec3(0.14F, 0.085F, 0.03F) * (0.8F * limb + 0.45F * random.bell() + 1.1F * spray.paleness);
}

Card addCard(PlantPart& part, const Spray& spray, int designs, Random& random) {
    const auto& [base, right, tip, left] = spray.corners;
    const vec3 rightNormal = unitOrUp(glm::cross(right - base, tip - base));
    const vec3 leftNormal = unitOrUp(glm::cross(tip - base, left - base));
    const vec3 ribNormal = unitOrUp(rightNormal + leftNormal);
    const std::array<vec3, 4> normals{ribNormal, rightNormal, ribNormal, leftNormal};

    const uint32_t bits = random.bits();
    const auto design = static_cast<int>(bits % static_cast<uint32_t>(designs));
    // A plant with sprigs has only two designs, so half of its cards are flipped for variety.
    const bool isMirrored = designs < kMostSprayDesigns && (bits & 256U) != 0;
    const vec3 centre = 0.5F * (base + tip);
    const vec3 tint = glm::min(spray.tint * sprayTint(spray, random), kBrightestTint);
    const float cardRandom = random.unit();
    const auto first = static_cast<uint32_t>(part.vertices.size());
    for (size_t corner = 0; corner < spray.corners.size(); ++corner) {
        const vec3 position = spray.corners[corner];
        const vec3 outward = 0.75F * unitOrUp(position - spray.clusterCentre) + spray.crownOutward;
        part.vertices.push_back({.anchor = centre,
                                 .offset = position - centre,
                                 .normal = normals[corner],
                                 .crownNormal = unitOrUp(outward),
                                 .uv = sprayUv(design, kCardCornerUv[isMirrored ? (4 - corner) % 4 : corner]),
                                 .colour = tint,
                                 .branchReach = spray.carrier.reachMetres,
                                 .branchPhase = spray.carrier.phase,
                                 .random = cardRandom});
    }
    Card card;
    for (const uint32_t index : kCardIndices) card.indices.push_back(first + index);
    return card;
}

/// Gives the cards of a level corners of their own, which show the boughs that suit its scale.
void showBoughs(PlantPart& part, PartLevel& level) {
    constexpr float kLeastScale = 1.35F;
    if (level.offsetScale < kLeastScale) return;
    level.offsetScale /= std::sqrt(kBoughFill);
    const bool large = level.offsetScale > kSpraysAcrossBough.front();
    for (size_t first = 0; first < level.indices.size(); first += kCardIndices.size()) {
        const uint32_t original = level.indices[first];
        const auto copy = static_cast<uint32_t>(part.vertices.size());
        const vec2 bough(mixBits(original) % kBoughsAcross, large ? 1 : 0);
        for (size_t corner = 0; corner < kCardCornerUv.size(); ++corner) {
            PlantVertex vertex = part.vertices[original + corner];
            vertex.uv = sprayUv(kMostSprayDesigns, (bough + kCardCornerUv[corner]) / float{kBoughsAcross});
            part.vertices.push_back(vertex);
        }
        for (uint32_t& index : std::span(level.indices).subspan(first, kCardIndices.size()))
            index += copy - original;
    }
}

}  // namespace

PlantPart meshSprays(const std::vector<Spray>& sprays, const SprayTexture& texture,
                     const std::array<size_t, kMeshLevels>& triangles) {
    PlantPart part{PartShape::Cards, texture.material};
    part.vertices.reserve(kCardCornerUv.size() * sprays.size());
    Random random(static_cast<uint32_t>(sprays.size()));
    std::vector<Card> cards;
    cards.reserve(sprays.size());
    for (const Spray& spray : sprays) cards.push_back(addCard(part, spray, texture.designs, random));

    // Painting the true mask would cost more than the whole model; a soft disc has its proportions.
    thinCards(part, cards, triangles, [opacity = texture.opacity](vec2 uv) {
        const float fromMiddle = glm::length(glm::fract(uv * float{kSprayDesignsAcross}) - 0.5F);
        return opacity * glm::smoothstep(0.6F, 0.35F, fromMiddle);
    });
    if (texture.joinsSprays) {
        for (PartLevel& level : std::span(part.levels).subspan(1)) showBoughs(part, level);
    }
    return part;
}

}  // namespace verdure
