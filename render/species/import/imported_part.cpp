#include "render/species/import/imported_part.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "render/core/noise.hpp"
#include "render/species/growth/skeleton.hpp"
#include "render/species/limits.hpp"
#include "render/species/mesh/card_levels.hpp"
#include "render/species/mesh/solid_levels.hpp"

namespace verdure {
namespace {

/// With fewer cards than this, enlarging them no longer keeps a crown's outline.
constexpr size_t kFewestCards = 48;
constexpr size_t kFewestSolidTriangles = 100;

/// The islands of a mesh that touch nowhere, found by union-find over equal positions.
std::vector<Card> islandsOf(const ImportedMesh& mesh) {
    std::vector<uint32_t> welded(mesh.indices.size());
    meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), mesh.indices.size(),
                                      &mesh.vertices.front().anchor, mesh.vertices.size(), sizeof(vec3),
                                      sizeof(PlantVertex));
    std::vector<uint32_t> parent(mesh.vertices.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto rootOf = [&](uint32_t vertex) {
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    };
    for (size_t index = 0; index < welded.size(); ++index) {
        const uint32_t root = rootOf(welded[index - index % 3]);
        parent[rootOf(welded[index])] = root;
    }
    std::vector<Card> islands(mesh.vertices.size());
    for (size_t index = 0; index < welded.size(); ++index) {
        islands[rootOf(welded[index])].indices.push_back(mesh.indices[index]);
    }
    std::erase_if(islands, [](const Card& island) { return island.indices.empty(); });
    return islands;
}

void anchorCards(PlantPart& part, const std::vector<Card>& cards) {
    Box3 crown;
    for (const PlantVertex& vertex : part.vertices) crown.add(vertex.anchor);
    const vec3 heart = vec3(crown.centre()) - 0.15F * static_cast<float>(crown.size().z) * kUp;
    const vec3 extent = glm::max(vec3(crown.size()), 1e-3F);
    Random random(0);
    for (const Card& card : cards) {
        Box3 bounds;
        for (const uint32_t index : card.indices) bounds.add(part.vertices[index].anchor);
        const float cardRandom = random.unit();
        for (const uint32_t index : card.indices) {
            PlantVertex& vertex = part.vertices[index];
            const vec3 position = vertex.anchor + vertex.offset;
            vertex.anchor = bounds.centre();
            vertex.offset = position - vertex.anchor;
            vertex.crownNormal = unitOrUp((position - heart) / square(extent));
            vertex.random = cardRandom;
        }
    }
}

/// Limbs are unknown, so both values vary smoothly with place, which keeps the mesh from tearing.
void addSway(PlantPart& part, float heightMetres) {
    for (PlantVertex& vertex : part.vertices) {
        const vec3 place = (vertex.anchor + vertex.offset) / heightMetres;
        vertex.branchReach = heightMetres * glm::length(vec2(place)) * saturate(2 * place.z);
        vertex.branchPhase = 0.5F + 0.45F * perlin(3.0F * (vec2(place) + 0.6F * place.z), 0);
    }
}

std::array<size_t, kMeshLevels> shareOfLevels(size_t triangles, size_t allTriangles, size_t fewest) {
    std::array<size_t, kMeshLevels> share{triangles};
    for (size_t level = 1; level < kMeshLevels; ++level) {
        share[level] = std::max(kLevelTriangles[level] * triangles / allTriangles, fewest);
    }
    return share;
}

Opacity opacityOf(const Image& albedo) {
    return [&albedo](vec2 uv) {
        const ivec2 texel(uv * float{kMaterialTexels});
        return static_cast<float>(albedo.clamped(texel.x, texel.y).a) / 255;
    };
}

PlantPart makePart(ImportedMesh mesh, const PlantMaterial& material, size_t allTriangles) {
    const size_t triangles = mesh.indices.size() / 3;
    const std::vector<Card> cards = material.foliage ? islandsOf(mesh) : std::vector<Card>();
    PlantPart part{material.foliage ? PartShape::Cards : PartShape::Solid, 0, std::move(mesh.vertices)};
    if (material.foliage) anchorCards(part, cards);
    if (cards.size() >= kFewestCards) {
        const size_t fewest = (kFewestCards * triangles + cards.size() - 1) / cards.size();
        thinCards(part, cards, shareOfLevels(triangles, allTriangles, fewest), opacityOf(material.albedo));
    } else {
        simplifySolid(part, std::move(mesh.indices),
                      shareOfLevels(triangles, allTriangles, kFewestSolidTriangles));
    }
    return part;
}

}  // namespace

std::vector<PlantPart> makeImportedParts(std::vector<ImportedMesh> meshes,
                                         const std::vector<PlantMaterial>& materials, float heightMetres) {
    size_t allTriangles = 0;
    for (const ImportedMesh& mesh : meshes) allTriangles += mesh.indices.size() / 3;
    std::vector<PlantPart> parts;
    for (size_t index = 0; index < meshes.size(); ++index) {
        parts.push_back(makePart(std::move(meshes[index]), materials[index], allTriangles));
        parts.back().material = static_cast<int>(index);
        addSway(parts.back(), heightMetres);
    }
    return parts;
}

}  // namespace verdure
