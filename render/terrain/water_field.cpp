#include "render/terrain/water_field.hpp"

#include "render/core/noise.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/planet_field.hpp"

namespace verdure {
namespace {

constexpr float kDeepestMetres = 15;
constexpr float kShallowsSlope = 0.1F;
/// Water that the data's edge cuts off goes on for about this far.
constexpr float kBeyondDataMetres = 120;
/// In spacings: from a sample to its farthest neighbour, nearly; and from the shore to the true depth.
constexpr float kLongestStep = 1.3F;
constexpr float kStraightSteps = 2.5F;

bool hasClassWater(const Scene& scene) {
    return scene.planet ||
           (scene.landCover && std::ranges::any_of(scene.landCover->legend.classes, &LandClass::water));
}

std::vector<Shore> shoresAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    if (scene.planet) return planetShores(scene, points, spacingMetres);
    std::vector<Shore> shores = scene.landCover->shores.shoresAt(points, spacingMetres);
    if (std::ranges::all_of(shores, [](const Shore& shore) { return shore.metres == Shore::kInland; }))
        return shores;
    const std::vector<float> outside = metresOutsideClasses(scene, points, spacingMetres);
    for (size_t index = 0; index < shores.size(); ++index) {
        float& metres = shores[index].metres;
        if (metres <= 0.5F * kBeyondDataMetres - outside[index]) continue;
        const float bays =
            glm::clamp(0.2F * fbm(points[index], scene.file.seed, {260, 4}, spacingMetres), -0.5F, 0.5F);
        metres = std::min(metres, (1 + bays) * kBeyondDataMetres - outside[index]);
    }
    return shores;
}

/// Interpolation finds the shore only if the samples on both sides lie on one straight line, within
/// kDryMetres. So, near the shore, this puts them on one, as steep as the bed if the spacing allows.
float acrossShore(float depthMetres, float shoreMetres, float slope, double spacingMetres) {
    const auto spacing = static_cast<float>(spacingMetres);
    if (spacing == 0) return std::max(depthMetres, -kDryMetres);
    const float straight = shoreMetres * std::min(slope, kDryMetres / (kLongestStep * spacing));
    return std::max(
        glm::mix(straight, depthMetres, glm::smoothstep(spacing, kStraightSteps * spacing, shoreMetres)),
        -kDryMetres);
}

/// DEMs hold no bed, so it shelves away from the shore.
float shelvingDepth(float shoreMetres, double spacingMetres) {
    if (shoreMetres == Shore::kInland) return -kDryMetres;
    const float shelving = shoreMetres * (kShallowsSlope + 0.002F * std::max(shoreMetres, 0.0F));
    const float depth =
        shoreMetres > 0 ? kDeepestMetres * (1 - std::exp(-shelving / kDeepestMetres)) : shelving;
    return acrossShore(depth, shoreMetres, kShallowsSlope, spacingMetres);
}

/// Where the samples are so far apart that the bank would pass -kDryMetres between two.
void straightenShores(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                      std::span<float> depths) {
    const auto spacing = static_cast<float>(spacingMetres);
    std::vector<size_t> nearShore;
    std::vector<dvec2> probes;
    for (size_t index = 0; index < depths.size(); ++index) {
        if (depths[index] <= -kLongestStep * spacing || depths[index] >= kStraightSteps * spacing) continue;
        nearShore.push_back(index);
        probes.insert(probes.end(),
                      {points[index] + dvec2(spacingMetres, 0), points[index] + dvec2(0, spacingMetres)});
    }
    const std::vector<float> beside = landHeights(scene, probes, spacingMetres);
    for (size_t probe = 0; probe < nearShore.size(); ++probe) {
        float& depth = depths[nearShore[probe]];
        const vec2 rise = vec2(beside[2 * probe], beside[2 * probe + 1]) -
                          (static_cast<float>(*scene.file.waterLevelMetres) - depth);
        const float slope = glm::clamp(glm::length(rise) / spacing, 1e-3F, 1.0F);
        depth = acrossShore(depth, depth / slope, slope, spacingMetres);
    }
}

void deepenFlats(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                 std::span<float> depths) {
    constexpr float kRoundingMetres = 1e-3F;
    const std::vector<Shore> shores = scene.flatWater->shoresAt(points, spacingMetres);
    const auto rimMetres = static_cast<float>(0.7 * std::max(scene.elevation->cellMetres(), spacingMetres));
    for (size_t index = 0; index < depths.size(); ++index) {
        if (depths[index] > -kRoundingMetres && shores[index].metres > rimMetres)
            depths[index] += shelvingDepth(shores[index].metres - rimMetres, spacingMetres);
    }
}

std::vector<float> levelDepths(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> depths = landHeights(scene, points, spacingMetres);
    for (float& depth : depths) depth = static_cast<float>(*scene.file.waterLevelMetres) - depth;
    if (kLongestStep * spacingMetres > kDryMetres) straightenShores(scene, points, spacingMetres, depths);
    if (scene.flatWater) deepenFlats(scene, points, spacingMetres, depths);
    for (float& depth : depths) depth = std::max(depth, -kDryMetres);
    return depths;
}

void floodClasses(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> heights, std::span<float> freedom) {
    const LandCover& cover = *scene.landCover;
    const std::vector<Shore> shores = shoresAt(scene, points, spacingMetres);
    const Lakes* lakes = nullptr;
    for (size_t index = 0; index < points.size(); ++index) {
        const float inland = -shores[index].metres / cover.bankMetres;
        if (inland >= 1) continue;
        if (lakes == nullptr && !scene.planet)
            lakes = &cover.lakes(std::bind_front(landHeights, std::cref(scene)));
        const float surface = lakes != nullptr ? lakes->surfaceMetres(shores[index].pixel, heights[index])
                                               : regionAt(scene, points[index]).floorMetres;
        freedom[index] = 1 - square(1 - saturate(inland));
        heights[index] = surface + freedom[index] * (heights[index] - surface);
    }
}

}  // namespace

bool hasWater(const Scene& scene) {
    return scene.file.waterLevelMetres || hasClassWater(scene);
}

std::vector<float> flood(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                         std::span<float> heights) {
    if (!hasWater(scene)) return {};
    std::vector<float> freedom(points.size(), 1);
    if (hasClassWater(scene)) floodClasses(scene, points, spacingMetres, heights, freedom);
    if (!scene.file.waterLevelMetres) return freedom;
    const auto level = static_cast<float>(*scene.file.waterLevelMetres);
    for (size_t index = 0; index < points.size(); ++index) {
        freedom[index] *= saturate((heights[index] - level) / kDryMetres);
        heights[index] = std::max(heights[index], level);
    }
    return freedom;
}

void clearShores(const Scene& scene, const Sites& sites, std::span<float> cover) {
    if (const std::optional<double> level = scene.file.waterLevelMetres) {
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] *= glm::smoothstep(0.35F, 1.0F, sites.heights[index] - static_cast<float>(*level));
    }
    if (!hasClassWater(scene)) return;
    const std::vector<Shore> shores = shoresAt(scene, sites.points, sites.spacingMetres);
    for (size_t index = 0; index < cover.size(); ++index)
        cover[index] *= glm::smoothstep(2.5F, 6.0F, -shores[index].metres);
}

std::vector<float> waterDepths(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> depths = scene.file.waterLevelMetres ? levelDepths(scene, points, spacingMetres)
                                                            : std::vector<float>(points.size(), -kDryMetres);
    if (!hasClassWater(scene)) return depths;
    const std::vector<Shore> shores = shoresAt(scene, points, spacingMetres);
    for (size_t index = 0; index < depths.size(); ++index)
        depths[index] = std::max(depths[index], shelvingDepth(shores[index].metres, spacingMetres));
    return depths;
}

}  // namespace verdure
