#include "render/species/mesh/sprig_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "render/species/growth/skeleton.hpp"
#include "render/species/limits.hpp"
#include "render/species/mesh/spray_mesh.hpp"
#include "render/species/paint/spray_texture.hpp"

namespace verdure {
namespace {

constexpr float kEyeMetres = 1.5F;
/// Sprays higher than this are never near enough to someone on the ground.
constexpr float kHighestMetres = 4.5F;
/// This bounds the memory of a model's sprigs to about a mebibyte.
constexpr size_t kMostTriangles = 8'500;
/// At coarser levels, a sprig is too small on the screen to be worth its triangles.
constexpr size_t kLevelsWithSprigs = 3;

using CardVertices = std::array<PlantVertex, kCardCornerUv.size()>;

/// The point of a folded card that shows a texel of its design. The card may mirror the design.
vec3 pointOn(const CardVertices& card, vec2 texel) {
    const vec2 uv = texel / float{kSprayTexels};
    const bool isMirrored = card[1].uv.x == card[0].uv.x;
    const PlantVertex& wing = card[(uv.x > uv.y) != isMirrored ? 1 : 3];
    return card[0].anchor + (1 - std::max(uv.x, uv.y)) * card[0].offset +
           std::min(uv.x, uv.y) * card[2].offset + std::abs(uv.x - uv.y) * wing.offset;
}

struct SprigPose {
    vec3 base;
    vec3 axis;   ///< As long as the sprig.
    vec3 right;  ///< As long as the sprig is wide.
};

/// A sprig starts at its place on the card. It strays and sags, and turns its upper side towards the light.
SprigPose poseOf(const Sprig& sprig, const CardVertices& card, Random& random) {
    const vec3 base = pointOn(card, sprig.base);
    const vec3 axis = pointOn(card, sprig.base + sprig.axis) - base;
    const vec2 halfAcross = 0.5F * sprig.width * glm::normalize(vec2(-sprig.axis.y, sprig.axis.x));
    const float widthMetres =
        glm::distance(pointOn(card, sprig.base + halfAcross), pointOn(card, sprig.base - halfAcross));

    const vec3 stray = 0.5F * randomDirection(random);
    const vec3 along = unitOrUp(unitOrUp(axis) + sprig.freedom * (stray - random.between(0, 0.5F) * kUp));
    const vec3 upper = std::copysign(1.0F, card[0].normal.z) * card[0].normal;
    const vec3 level = unitOrUp(glm::cross(along, upper + 0.6F * sprig.freedom * kUp));
    const vec3 right = std::cos(sprig.roll) * level + std::sin(sprig.roll) * glm::cross(level, along);
    return {base + 0.3F * sprig.freedom * widthMetres * random.bell() * upper, glm::length(axis) * along,
            widthMetres * right};
}

/// Adds the vertices of a sprig's card. Most are folded into a shallow trough, and some curl downwards.
void addSprig(PlantPart& part, const Sprig& sprig, const CardVertices& card, Random& random) {
    const SprigPose pose = poseOf(sprig, card, random);
    PlantVertex vertex = card[0];
    vertex.anchor = pose.base;
    vertex.normal = unitOrUp(glm::cross(pose.right, pose.axis));
    vertex.crownNormal = unitOrUp(card[0].crownNormal + card[2].crownNormal);
    vertex.colour = glm::min(vertex.colour * sprig.tint, kBrightestTint);
    vertex.random = random.unit();
    const vec3 fold = random.between(-0.25F, 0.45F) * glm::length(pose.right) * vertex.normal;
    for (size_t corner = 0; corner < sprig.outline.size(); ++corner) {
        const vec2 place = sprig.outline[corner];
        vertex.offset = place.x * pose.axis + place.y * pose.right + (corner % 2 == 1 ? fold : vec3(0));
        vertex.uv = sprayUv(kSquareOfSprigs, sprig.uv[corner]);
        part.vertices.push_back(vertex);
    }
}

/// Returns the triangles that take the place of the card that starts at `firstVertex`.
std::vector<uint32_t> addSprigsOfCard(PlantPart& part, uint32_t firstVertex,
                                      const std::vector<std::vector<Sprig>>& designs) {
    CardVertices card;
    std::copy_n(part.vertices.begin() + firstVertex, card.size(), card.begin());
    Random random(firstVertex);
    std::vector<uint32_t> indices;
    for (const Sprig& sprig : designs.at(sprayDesignAt(card[0].uv))) {
        for (const uint32_t index : kCardIndices)
            indices.push_back(static_cast<uint32_t>(part.vertices.size()) + index);
        addSprig(part, sprig, card, random);
    }
    return indices;
}

/// The first vertices of the cards within reach. Those at the height of the eye and on the outside come
/// first.
std::vector<uint32_t> cardsByNearness(const PlantPart& part) {
    std::vector<uint32_t> cards;
    const std::vector<uint32_t>& indices = part.levels[0].indices;
    for (size_t first = 0; first < indices.size(); first += kCardIndices.size()) {
        if (part.vertices[indices[first]].anchor.z < kHighestMetres) cards.push_back(indices[first]);
    }
    std::ranges::stable_sort(cards, {}, [&](uint32_t card) {
        const vec3 centre = part.vertices[card].anchor;
        return std::abs(centre.z - kEyeMetres) - 2 * glm::length(vec2(centre));
    });
    return cards;
}

}  // namespace

void partIntoSprigs(PlantPart& part, const std::vector<std::vector<Sprig>>& designs,
                    const std::array<size_t, kMeshLevels>& spareTriangles) {
    const std::vector<uint32_t> cards = cardsByNearness(part);
    size_t trianglesOfSpray = 1;
    for (const std::vector<Sprig>& design : designs)
        trianglesOfSpray = std::max(trianglesOfSpray, 2 * design.size());

    std::map<uint32_t, std::vector<uint32_t>> sprigsOfCards;
    // A level that has been thinned enlarges all that it draws, so it keeps its sprays.
    for (size_t level = 0; level < kLevelsWithSprigs && part.levels[level].offsetScale == 1; ++level) {
        const size_t affordable = std::min(spareTriangles[level], kMostTriangles) / trianglesOfSpray;
        std::vector<uint32_t>& indices = part.levels[level].indices;
        for (const uint32_t card : std::span(cards).first(std::min(affordable, cards.size()))) {
            const auto [sprigs, isNew] = sprigsOfCards.try_emplace(card);
            if (isNew) sprigs->second = addSprigsOfCard(part, card, designs);
            std::erase_if(indices, [card](uint32_t index) { return index - card < kCardCornerUv.size(); });
            indices.insert(indices.begin(), sprigs->second.begin(), sprigs->second.end());
        }
    }
}

}  // namespace verdure
