#include "tests/render/species/measures.hpp"

#include <algorithm>
#include <cmath>

namespace verdure::test {
namespace {

struct Corner {
    vec2 pixel;
    vec2 uv;
};

void cover(Grid<uint8_t>& hidden, const std::array<Corner, 3>& corners, const Image& albedo) {
    const auto& [a, b, c] = corners;
    const mat3 pixelFromWeights(vec3(a.pixel, 1), vec3(b.pixel, 1), vec3(c.pixel, 1));
    if (std::abs(glm::determinant(pixelFromWeights)) < 1e-4F) return;
    const mat3 weightsFromPixel = glm::inverse(pixelFromWeights);
    const ivec2 low = glm::max(ivec2(glm::min(a.pixel, glm::min(b.pixel, c.pixel))), 0);
    const ivec2 high = glm::min(ivec2(glm::max(a.pixel, glm::max(b.pixel, c.pixel))), hidden.size() - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const vec3 weights = weightsFromPixel * vec3(x, y, 1);
            if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
            if (texelAt(albedo, weights.x * a.uv + weights.y * b.uv + weights.z * c.uv).a >= 128)
                hidden.at(x, y) = 1;
        }
    }
}

bool isWellFormed(const PlantVertex& vertex) {
    const auto isUnit = [](vec3 vector) { return std::abs(glm::length(vector) - 1) < 1e-3F; };
    const auto isShare = [](float value) { return value >= 0 && value < 1; };
    return std::isfinite(glm::length(vertex.anchor + vertex.offset) + glm::length(vertex.uv)) &&
           isUnit(vertex.normal) && isUnit(vertex.crownNormal) &&
           vertex.colour == glm::clamp(vertex.colour, 0.0F, 4.0F) && vertex.branchReach >= 0 &&
           isShare(vertex.branchPhase) && isShare(vertex.random);
}

}  // namespace

size_t triangleCount(const PlantModel& model, int level) {
    size_t count = 0;
    for (const PlantPart& part : model.parts) count += part.levels[level].indices.size() / 3;
    return count;
}

Box3 boundsOf(const PlantModel& model) {
    Box3 bounds;
    for (const PlantPart& part : model.parts) {
        for (const PlantVertex& vertex : part.vertices) bounds.add(vertex.anchor + vertex.offset);
    }
    return bounds;
}

double silhouetteSquareMetres(const PlantModel& model, const std::vector<PlantMaterial>& materials, int level,
                              int axis) {
    constexpr int kPixels = 200;
    const Box3 bounds = boundsOf(model).grown(0.2 * model.size.crownDiameterMetres);
    const auto flattened = [axis](dvec3 point) {
        return dvec2(point[(axis + 1) % 3], point[(axis + 2) % 3]);
    };
    const dvec2 pixelMetres = flattened(bounds.size()) / double{kPixels};
    Grid<uint8_t> hidden(ivec2(kPixels), 0);
    for (const PlantPart& part : model.parts) {
        const PartLevel& drawn = part.levels[level];
        const auto cornerAt = [&](size_t index) {
            const PlantVertex& vertex = part.vertices[drawn.indices[index]];
            const dvec3 point = vertex.anchor + drawn.offsetScale * vertex.offset;
            return Corner{flattened(point - bounds.min) / pixelMetres, vertex.uv};
        };
        for (size_t index = 0; index < drawn.indices.size(); index += 3) {
            cover(hidden, {cornerAt(index), cornerAt(index + 1), cornerAt(index + 2)},
                  materials[part.material].albedo);
        }
    }
    return static_cast<double>(std::ranges::count(hidden.values(), 1)) * pixelMetres.x * pixelMetres.y;
}

bool isWellFormed(const PlantModel& model, size_t materials) {
    return !model.parts.empty() && std::ranges::all_of(model.parts, [&](const PlantPart& part) {
        const auto isSound = [&](const PartLevel& level) {
            return level.indices.size() % 3 == 0 && level.offsetScale > 0 &&
                   std::isfinite(level.offsetScale) &&
                   std::ranges::all_of(level.indices,
                                       [&](uint32_t index) { return index < part.vertices.size(); });
        };
        return static_cast<size_t>(part.material) < materials && std::ranges::all_of(part.levels, isSound) &&
               std::ranges::all_of(part.vertices,
                                   [](const PlantVertex& vertex) { return isWellFormed(vertex); });
    });
}

u8vec4 texelAt(const Image& texture, vec2 uv) {
    const ivec2 texel(glm::fract(uv) * vec2(texture.size()));
    return texture.clamped(texel.x, texel.y);
}

}  // namespace verdure::test
