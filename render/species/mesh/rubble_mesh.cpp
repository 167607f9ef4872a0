#include "render/species/mesh/rubble_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "render/species/limits.hpp"
#include "render/species/mesh/solid_levels.hpp"
#include "render/species/paint/bark_texture.hpp"

namespace verdure {
namespace {

/// A coarser level keeps only the largest stones. The ground's texture stands in for the others.
constexpr std::array<size_t, kMeshLevels> kStonesOfLevel{240, 200, 130, 70, 28};

/// A chip that is flatter than it is long. Its thickness runs along `axes[2]`.
struct Stone {
    vec3 centre;
    mat3 axes;
    float radiusMetres;
};

/// Broken rock has a power law of sizes (Turcotte 1986). The largest stone has the rank 0.
float radiusOfRank(size_t rank, const PlantSize& size) {
    return 1.5F * size.heightMetres * std::pow(static_cast<float>(rank + 3), -0.45F);
}

/// The height at which a stone comes to rest, half sunk in the ground or propped on the stones before it.
float restingMetres(vec2 place, float radiusMetres, std::span<const Stone> earlier) {
    float metres = 0.15F * radiusMetres;
    for (const Stone& other : earlier) {
        const float apart = glm::distance(place, vec2(other.centre)) / (other.radiusMetres + radiusMetres);
        if (apart < 0.75F) metres = std::max(metres, other.centre.z + (0.75F - apart) * other.radiusMetres);
    }
    return metres;
}

/// A stone rolls to the lowest of a few places.
Stone dropStone(const PlantSize& size, std::span<const Stone> earlier, Random& random) {
    constexpr int kPlaces = 3;
    const float radius = radiusOfRank(earlier.size(), size);
    vec3 centre(0, 0, size.heightMetres);
    for (int attempt = 0; attempt < kPlaces; ++attempt) {
        const float angle = random.between(0, 2 * kPiF);
        const float reach = (0.5F * size.crownDiameterMetres - radius) * std::pow(random.unit(), 0.6F);
        const vec2 place = reach * vec2(std::cos(angle), std::sin(angle));
        const float metres = restingMetres(place, radius, earlier);
        if (metres < centre.z) centre = vec3(place, metres);
    }
    const vec3 up = glm::normalize(kUp + 0.6F * randomDirection(random));
    const vec3 along = unitOrUp(glm::cross(up, randomDirection(random)));
    const vec2 shape{random.between(0.55F, 0.95F), random.between(0.3F, 0.65F)};
    return {centre, radius * mat3(along, shape.x * glm::cross(up, along), shape.y * up), radius};
}

/// Each face has corners of its own, so that its edges stay sharp.
void addFace(PlantPart& part, std::span<const vec3> corners, vec3 colour) {
    const vec3 normal = unitOrUp(glm::cross(corners[2] - corners[0], corners.back() - corners[1]));
    const vec3 across = unitOrUp(corners[1] - corners[0]);
    const auto first = static_cast<uint32_t>(part.vertices.size());
    for (const vec3& corner : corners) {
        const vec2 metres(glm::dot(corner, across), glm::dot(corner, glm::cross(normal, across)));
        part.vertices.push_back({.anchor = corner,
                                 .normal = normal,
                                 .crownNormal = normal,
                                 .uv = metres / (2 * kBarkRepeatMetres),
                                 .colour = colour});
    }
    std::vector<uint32_t>& indices = part.levels.front().indices;
    for (uint32_t last = first + 2; last < part.vertices.size(); ++last)
        indices.insert(indices.end(), {first, last - 1, last});
}

/// The stone is a tapering prism with a sloping top. Its underside never shows, so it has none.
void addStone(PlantPart& part, const Stone& stone, float raggedness, Random& random) {
    const size_t sides = 4 + random.bits() % 3;
    const vec2 slope{random.between(-0.7F, 0.7F), random.between(-0.7F, 0.7F)};
    const vec2 shift{random.between(-0.2F, 0.2F), random.between(-0.2F, 0.2F)};
    std::vector<vec3> foot(sides);
    std::vector<vec3> top(sides);
    for (size_t side = 0; side < sides; ++side) {
        const float turns =
            (static_cast<float>(side) + raggedness * random.between(-1, 1)) / static_cast<float>(sides);
        const vec2 rim(std::cos(2 * kPiF * turns), std::sin(2 * kPiF * turns));
        const vec2 shoulder = random.between(0.55F, 1) * rim + shift;
        foot[side] = stone.centre + stone.axes * vec3(rim, -1);
        top[side] = stone.centre + stone.axes * vec3(shoulder, 0.7F + glm::dot(slope, shoulder));
    }
    // Some stones have just been turned over and are pale, while others have weathered dark or rusty.
    const float rust = square(random.unit());
    const vec3 colour =
        glm::min(std::exp(0.16F * random.bell()) * (1.0F + rust * vec3(0.06F, 0, -0.07F)), kBrightestTint);
    addFace(part, top, colour);
    for (size_t side = 0; side < sides; ++side) {
        const size_t next = (side + 1) % sides;
        addFace(part, std::array{foot[side], foot[next], top[next], top[side]}, colour);
    }
}

}  // namespace

PlantPart meshRubble(const PlantRecipe& recipe, const PlantSize& size, int material, Random& random) {
    PlantPart part{PartShape::Solid, material};
    std::vector<Stone> stones;
    for (size_t level = kMeshLevels; level-- > 0;) {
        while (stones.size() < kStonesOfLevel[level]) {
            stones.push_back(dropStone(size, stones, random));
            addStone(part, stones.back(), recipe.crown.raggedness, random);
        }
        part.levels[level] = part.levels.front();
    }
    stretchToHeight(part, size.heightMetres);
    return part;
}

}  // namespace verdure
