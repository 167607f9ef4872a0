#include "render/species/mesh/stem_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "render/core/noise.hpp"
#include "render/species/limits.hpp"
#include "render/species/paint/bark_texture.hpp"

namespace verdure {
namespace {

constexpr uint32_t kSides = 3;
constexpr uint32_t kRingVertices = kSides + 1;  // The texture's seam needs the first twice.
constexpr size_t kSegmentTriangles = size_t{2} * kSides;
constexpr float kTwigRadiusMetres = 0.035F;

/// For each control point, the square metres of outline that would be wrong without it.
using Worth = std::vector<float>;

/// Douglas and Peucker's splitting. No point is worth more than the one that split its span, so
/// any threshold leaves a sound chain.
void rankBends(const Stem& stem, size_t first, size_t last, float ceiling, Worth& worth) {
    if (last - first < 2) return;
    const vec3 chord = stem[last].position - stem[first].position;
    const float chordSquared = std::max(glm::dot(chord, chord), 1e-9F);
    size_t worst = first + 1;
    float worstError = 0;
    for (size_t index = first + 1; index < last; ++index) {
        const ControlPoint& point = stem[index];
        const vec3 offset = point.position - stem[first].position;
        const float share = saturate(glm::dot(offset, chord) / chordSquared);
        const float swelling = point.radius - glm::mix(stem[first].radius, stem[last].radius, share);
        const vec3 colourError = point.colour - glm::mix(stem[first].colour, stem[last].colour, share);
        const float error = std::min(0.5F * glm::distance(offset, share * chord), 2 * point.radius) +
                            std::abs(swelling) + 0.3F * point.radius * glm::length(colourError);
        if (error > worstError) {
            worstError = error;
            worst = index;
        }
    }
    worth[worst] = std::min(worstError * std::sqrt(chordSquared), 0.999F * ceiling);
    rankBends(stem, first, worst, worth[worst], worth);
    rankBends(stem, worst, last, worth[worst], worth);
}

Worth rankPoints(const Stem& stem) {
    float outline = 0;
    for (size_t index = 1; index < stem.size(); ++index) {
        const ControlPoint& from = stem[index - 1];
        const float shown = stem[index].position.z > 0 ? 1 : 0.1F;
        outline +=
            shown * (from.radius + stem[index].radius) * glm::distance(from.position, stem[index].position);
    }
    Worth worth(stem.size(), outline);
    rankBends(stem, 0, stem.size() - 1, outline, worth);
    return worth;
}

/// For each level, the worth that a point must exceed. Every point after a stem's first costs a segment.
std::array<float, kMeshLevels> thresholds(const std::vector<Worth>& worths,
                                          const std::array<size_t, kMeshLevels>& triangles) {
    std::vector<float> all;
    for (const Worth& worth : worths) all.insert(all.end(), worth.begin() + 1, worth.end());
    std::ranges::sort(all, std::greater());
    std::array<float, kMeshLevels> least{};
    for (size_t level = 0; level < kMeshLevels; ++level) {
        const size_t segments = triangles[level] / kSegmentTriangles;
        least[level] = segments < all.size() ? all[segments] : -1;
    }
    return least;
}

vec3 tangentAt(const Stem& stem, size_t index) {
    const vec3 here = stem[index].position;
    const vec3 before = index > 0 ? unitOrUp(here - stem[index - 1].position) : vec3(0);
    const vec3 after = index + 1 < stem.size() ? unitOrUp(stem[index + 1].position - here) : vec3(0);
    return unitOrUp(before + after);
}

/// How fast the stem narrows at a point, which tilts its normals along it.
float narrowingAt(const Stem& stem, size_t index) {
    const ControlPoint& before = stem[std::max<size_t>(index, 1) - 1];
    const ControlPoint& after = stem[std::min(index + 1, stem.size() - 1)];
    return (before.radius - after.radius) / std::max(glm::distance(before.position, after.position), 1e-4F);
}

/// Damp, algae and weathering differ from side to side. Being larger than the texture, they hide its repeats.
vec3 stainAt(vec3 position, vec3 radial) {
    const dvec2 place(position.z / 1.3, 1.3 * radial.x + 2.1 * radial.y);
    return (1 + 0.4F * perlin(place, 1)) * (1.0F + perlin(place, 2) * vec3(0.09F, 0, 0.1F));
}

void addRings(PlantPart& part, const Stem& stem) {
    const float girth = kTurn * pointAlong(stem, 0.15F).radius;
    const float repeats = std::max(1.0F, std::round(girth / kBarkRepeatMetres));
    const float repeatMetres = std::max(girth / repeats, 0.3F * kBarkRepeatMetres);
    float v = unitFloat(hashOf(0, part.vertices.size()));
    vec3 side(0.8F, 0.6F, 0.01F);
    for (size_t index = 0; index < stem.size(); ++index) {
        const ControlPoint& point = stem[index];
        const vec3 tangent = tangentAt(stem, index);
        // Carried from ring to ring without twist, so that a coarse level can skip rings.
        side = unitOrUp(side - glm::dot(side, tangent) * tangent);
        if (index > 0) v += glm::distance(stem[index - 1].position, point.position) / repeatMetres;
        const vec3 slope = narrowingAt(stem, index) * tangent;
        for (uint32_t corner = 0; corner < kRingVertices; ++corner) {
            const float angle = kTurn * static_cast<float>(corner % kSides) / kSides;
            const vec3 radial = std::cos(angle) * side + std::sin(angle) * glm::cross(tangent, side);
            const vec3 normal = unitOrUp(radial + slope);
            part.vertices.push_back(
                {.anchor = point.position,
                 .offset = point.radius * radial,
                 .normal = normal,
                 .crownNormal = normal,
                 .uv = {repeats * static_cast<float>(corner) / kSides, v},
                 .colour = glm::min(point.colour * stainAt(point.position, radial), kBrightestTint),
                 .branchReach = point.carrier.reachMetres,
                 .branchPhase = point.carrier.phase});
        }
    }
}

void joinRings(PartLevel& level, uint32_t firstVertex, const Worth& worth, float threshold) {
    uint32_t lower = firstVertex;
    for (uint32_t index = 1; index < worth.size(); ++index) {
        if (worth[index] <= threshold) continue;
        const uint32_t upper = firstVertex + index * kRingVertices;
        for (uint32_t side = 0; side < kSides; ++side) {
            const uint32_t a = lower + side;
            const uint32_t d = upper + side;
            level.indices.insert(level.indices.end(), {a, a + 1, d + 1, a, d + 1, d});
        }
        lower = upper;
    }
}

}  // namespace

std::vector<PlantPart> meshStems(const std::vector<Stem>& stems, int material,
                                 const std::array<size_t, kMeshLevels>& triangles) {
    std::vector<Worth> worths(stems.size());
    std::ranges::transform(stems, worths.begin(), rankPoints);
    const std::array<float, kMeshLevels> least = thresholds(worths, triangles);

    std::vector<PlantPart> parts{{PartShape::Stems, material}, {PartShape::Twigs, material}};
    for (size_t index = 0; index < stems.size(); ++index) {
        if (worths[index].back() <= least.front()) continue;
        PlantPart& part = parts[stems[index].front().radius < kTwigRadiusMetres ? 1 : 0];
        const auto firstVertex = static_cast<uint32_t>(part.vertices.size());
        addRings(part, stems[index]);
        for (size_t level = 0; level < kMeshLevels; ++level) {
            joinRings(part.levels[level], firstVertex, worths[index], least[level]);
        }
    }
    std::erase_if(parts, [](const PlantPart& part) { return part.vertices.empty(); });
    return parts;
}

}  // namespace verdure
