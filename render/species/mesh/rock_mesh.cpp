#include "render/species/mesh/rock_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "render/core/noise.hpp"
#include "render/species/limits.hpp"
#include "render/species/mesh/solid_levels.hpp"
#include "render/species/paint/bark_texture.hpp"

namespace verdure {
namespace {

constexpr uint32_t kCellsPerFace = 26;
constexpr std::array<size_t, kMeshLevels> kRockTriangles{4'800, 3'600, 2'000, 1'000, 360};
/// The centre's height, as a share of the half height: the rest of the lower half is buried.
constexpr float kCentreHeight = 0.08F;

/// What is left between three sets of joints, less the corners that random fractures have knocked off.
class Block {
public:
    Block(const PlantSize& size, float roughness, Random& random)
        : roughness_(roughness), seed_(random.bits()) {
        const vec3 bedding = glm::normalize(kUp + 0.5F * randomDirection(random));
        const vec3 strike = glm::normalize(glm::cross(bedding, vec3(1, 0, 0)));
        const std::array joints{bedding, strike, glm::cross(bedding, strike)};
        for (size_t index = 0; index < planes_.size(); ++index) {
            const bool isJoint = index < 2 * joints.size();
            vec3 normal = randomDirection(random);
            if (isJoint)
                normal =
                    glm::normalize(0.3F * normal + (index % 2 == 0 ? 1.0F : -1.0F) * joints.at(index / 2));
            planes_[index] = normal / (isJoint ? random.between(0.66F, 0.85F) : random.between(0.74F, 1));
        }
        const float elongation = random.between(1, 1.25F);
        const float radius = 0.5F * size.crownDiameterMetres;
        halfSize_ = {radius * elongation, radius / elongation, size.heightMetres};
    }

    vec3 surface(vec3 direction) const {
        // A high norm is a smooth maximum: the nearest plane, or the unit sphere, wins.
        constexpr float kSharpness = 110;
        float sum = std::pow(0.88F, kSharpness);
        for (const vec3& plane : planes_)
            sum += std::pow(std::max(glm::dot(plane, direction), 0.0F), kSharpness);
        const float radius = std::pow(sum, -1 / kSharpness) *
                             (1 + roughness_ * (0.03F * lumps(direction) - 0.045F * chips(direction) +
                                                0.16F * ledges(direction)));
        // The buried half spreads, so that it shows no overhang where the ground falls away.
        const float spread = 1 + 1.2F * square(std::max(-direction.z, 0.0F));
        return halfSize_ * (radius * direction * vec3(spread, spread, 1) + kCentreHeight * kUp);
    }

    float lumps(vec3 p) const {
        const Fractal fractal{.wavelength = 0.7, .octaves = 3, .gain = 0.55F};
        return fbm({p.x + 0.6F * p.z, p.y}, seed_, fractal) +
               fbm({p.z, p.y - 0.7F * p.x}, seed_ + 7, fractal);
    }

private:
    /// Frost has knocked shallow scoops out of the faces. They meet in crests, which notch the outline.
    float chips(vec3 p) const { return std::min(std::abs(lumps(1.7F * p + 3.0F)), 2.0F) - 1; }

    /// Steps where slabs have spalled off along the bedding.
    float ledges(vec3 p) const {
        const float depth = 2.2F * glm::dot(p, glm::normalize(planes_[0] + kUp)) + 0.3F * lumps(0.6F * p);
        const float slab = std::floor(depth);
        const auto standOut = [this](float index) {
            return 2 * unitFloat(hashOf(seed_, static_cast<int>(index))) - 1;
        };
        return glm::mix(standOut(slab), standOut(slab + 1), glm::smoothstep(0.86F, 1.0F, depth - slab));
    }

    std::array<vec3, 20> planes_{};
    vec3 halfSize_{};
    float roughness_;
    uint32_t seed_;
};

PlantVertex vertexAt(const Block& block, const BarkRecipe& surface, vec3 onCube, int axis) {
    constexpr float kStep = 0.015F;
    const vec3 direction = glm::normalize(onCube);
    const vec3 east = glm::normalize(glm::cross(direction, vec3(0.31F, 0.17F, 0.93F)));
    const vec3 north = glm::cross(direction, east);
    const auto slope = [&](vec3 along) {
        return block.surface(glm::normalize(direction + kStep * along)) -
               block.surface(glm::normalize(direction - kStep * along));
    };
    const vec3 position = block.surface(direction);
    const vec3 normal = unitOrUp(glm::cross(slope(east), slope(north)));
    const vec3 damp = glm::mix(surface.footTint, vec3(1), glm::smoothstep(-0.1F, 0.35F, direction.z));
    return {.anchor = position,
            .normal = normal,
            .crownNormal = normal,
            .uv = vec2(position[(axis + 1) % 3], position[(axis + 2) % 3]) / (2 * kBarkRepeatMetres),
            .colour = glm::min(damp * std::exp(0.15F * block.lumps(1.7F * direction)), kBrightestTint)};
}

void addFace(PlantPart& part, std::vector<uint32_t>& indices, const Block& block, const BarkRecipe& surface,
             int axis, float side) {
    constexpr uint32_t kRow = kCellsPerFace + 1;
    for (uint32_t y = 0; y < kRow; ++y) {
        for (uint32_t x = 0; x < kRow; ++x) {
            vec3 onCube;
            onCube[axis] = side;
            onCube[(axis + 1) % 3] = side * (2 * static_cast<float>(x) / kCellsPerFace - 1);
            onCube[(axis + 2) % 3] = 2 * static_cast<float>(y) / kCellsPerFace - 1;
            const auto last = static_cast<uint32_t>(part.vertices.size());
            part.vertices.push_back(vertexAt(block, surface, onCube, axis));
            if (x == 0 || y == 0) continue;
            const uint32_t first = last - kRow - 1;
            indices.insert(indices.end(), {first, first + 1, last, first, last, last - 1});
        }
    }
}

}  // namespace

PlantPart meshRock(const PlantRecipe& recipe, const PlantSize& size, int material, Random& random) {
    const Block block(size, recipe.crown.raggedness, random);
    PlantPart part{PartShape::Solid, material};
    std::vector<uint32_t> indices;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) addFace(part, indices, block, recipe.bark, axis, side);
    }
    stretchToHeight(part, size.heightMetres);
    simplifySolid(part, std::move(indices), kRockTriangles);
    return part;
}

}  // namespace verdure
