#include "render/species/mesh/pad_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/species/growth/skeleton.hpp"
#include "render/species/limits.hpp"
#include "render/species/mesh/tube_mesh.hpp"
#include "render/species/paint/bark_texture.hpp"

namespace verdure {
namespace {

/// The cells of a pad at each level, round it and along it.
constexpr std::array<ivec2, kMeshLevels> kCells{{{10, 10}, {8, 8}, {4, 6}, {3, 4}, {2, 3}}};
constexpr size_t kPads = kLevelTriangles.back() / (size_t{2} * kCells.back().x * kCells.back().y);
constexpr int kRootedPads = 9;
constexpr float kThickness = 0.07F;  ///< As a share of the length.

struct Pad {
    vec3 base;
    vec3 along;   ///< From its base to its tip.
    vec3 across;  ///< From its middle to its edge.
    int generation = 0;
};

/// Pads turn their faces every way, but stay roughly upright.
Pad padAt(vec3 base, vec3 heading, const SprayRecipe& recipe, Random& random) {
    const float length = recipe.length * random.between(0.8F, 1.15F);
    const vec3 along = unitOrUp(heading);
    const vec3 across = unitOrUp(glm::cross(along, directionFrom(random.between(0, kTurn), kPiF / 2)));
    return {base, length * along, 0.5F * recipe.widthRatio * length * across};
}

Pad budFrom(const Pad& parent, const SprayRecipe& recipe, Random& random) {
    const float angle = random.between(-1.1F, 1.1F);
    const vec3 toRim = 0.5F * std::cos(angle) * parent.along + std::sin(angle) * parent.across;
    Pad pad = padAt(parent.base + 0.5F * parent.along + 0.9F * toRim,
                    unitOrUp(toRim) + 0.3F * kUp + 0.3F * randomDirection(random), recipe, random);
    pad.generation = parent.generation + 1;
    return pad;
}

/// Of a few buds, the one with the most room grows, as long as it stays within the plant's dome.
Pad roomiestBud(const std::vector<Pad>& pads, const SprayRecipe& recipe, const PlantSize& size,
                Random& random) {
    constexpr int kCandidates = 8;
    const vec3 dome(vec2(0.55F * size.crownDiameterMetres), size.heightMetres);
    const auto roomOf = [&](const Pad& bud) {
        float room = recipe.length;
        for (const Pad& pad : pads)
            room = std::min(room, glm::distance(pad.base + 0.5F * pad.along, bud.base + 0.5F * bud.along));
        return room - recipe.length * std::max(glm::length((bud.base + bud.along) / dome) - 1, 0.0F) * 5;
    };
    std::array<Pad, kCandidates> buds{};
    for (Pad& bud : buds) bud = budFrom(pads[random.bits() % pads.size()], recipe, random);
    return std::ranges::max(buds, {}, roomOf);
}

std::vector<Pad> growPads(const SprayRecipe& recipe, const PlantSize& size, Random& random) {
    std::vector<Pad> pads;
    for (int pad = 0; pad < kRootedPads; ++pad) {
        const auto place = static_cast<float>(pad);
        const vec3 out = std::sqrt(place / kRootedPads) * directionFrom(kGoldenAngle * place, kPiF / 2);
        pads.push_back(padAt(0.25F * size.crownDiameterMetres * out - 0.2F * recipe.length * kUp,
                             kUp + 0.7F * out, recipe, random));
    }
    while (pads.size() < kPads) pads.push_back(roomiestBud(pads, recipe, size, random));
    return pads;
}

/// A pad is an egg, with its narrow end down. The young ones are the palest.
SurfacePoint pointOn(const Pad& pad, float turn, float along) {
    const float latitude = kPiF * glm::mix(0.03F, 0.97F, along);
    const float height = 0.5F - 0.5F * std::cos(latitude);
    const float girth = std::sin(latitude) * (0.8F + 0.4F * height);
    const vec3 face = 0.5F * kThickness * glm::cross(pad.along, unitOrUp(pad.across));
    const vec2 round(std::cos(kTurn * turn), std::sin(kTurn * turn));
    const vec2 metres(girth * round.x * glm::length(pad.across), height * glm::length(pad.along));
    return {pad.base + height * pad.along + girth * (round.x * pad.across + round.y * face),
            metres / kBarkRepeatMetres + vec2(pad.base),
            vec3(0.75F + 0.12F * static_cast<float>(std::min(pad.generation, 4)))};
}

}  // namespace

PlantPart meshPads(const PlantRecipe& recipe, const PlantSize& size, int material, Random& random) {
    const std::vector<Pad> pads = growPads(recipe.sprays, size, random);
    TubeMesh mesh{{PartShape::Solid, material}};
    for (size_t level = 0; level < kMeshLevels; ++level) {
        for (const Pad& pad : pads)
            mesh.addTube(kCells[level], [&](float turn, float along) { return pointOn(pad, turn, along); });
        mesh.part.levels[level].indices = std::exchange(mesh.indices, {});
    }
    float top = 0;
    for (const PlantVertex& vertex : mesh.part.vertices) top = std::max(top, vertex.anchor.z);
    for (PlantVertex& vertex : mesh.part.vertices) vertex.anchor.z *= size.heightMetres / top;
    return std::move(mesh.part);
}

}  // namespace verdure
