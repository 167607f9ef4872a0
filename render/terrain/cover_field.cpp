#include "render/terrain/cover_field.hpp"

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/terrain/classed_land.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/inventory_field.hpp"
#include "render/terrain/land_noise.hpp"
#include "render/terrain/planet_field.hpp"
#include "render/terrain/water_field.hpp"

namespace verdure {
namespace {

/// Beyond the data, their cover gives way to scenery's over this distance.
constexpr float kSceneryBlendMetres = 150;

/// Woods and clearings that heed the land: none on cliffs or past the tree line, fewer on valley floors.
class Woods {
public:
    Woods(const Scene& scene, const NoiseCover& shape)
        : shape_(shape),
          seed_(hashOf(scene.file.seed, 0xc0fe)),
          threshold_(normalQuantile(shape.woodedShare)),
          treeLineMetres_(static_cast<float>(scene.file.forest.treeLineMetres.value_or(1e5))),
          heights_(heightStatistics(scene)) {}

    std::vector<float> cover(const Sites& sites) const {
        std::vector<float> values =
            fbmOf(sites.points, seed_, {shape_.patchMetres, 6, 0.62F}, sites.spacingMetres);
        for (size_t index = 0; index < values.size(); ++index)
            values[index] = coverAt(sites, index, values[index]);
        return values;
    }

private:
    float coverAt(const Sites& sites, size_t index, float noise) const {
        const float height = sites.heights[index];
        const float slope = glm::length(sites.gradients[index]);
        const float exposure = glm::smoothstep(-330.0F, 90.0F, height - treeLineMetres_ + 45 * noise);
        const float suitability =
            threshold_ - noise - 1.5F * valleyFloor(height, slope) - (3 + threshold_) * exposure;
        // Detail too fine for the spacing turns a sharp edge into a gradual one.
        const float edge = 0.26F + 0.8F * exposure +
                           std::min(1.5F, static_cast<float>(2 * sites.spacingMetres / shape_.patchMetres));
        const float strays = 0.07F * square(saturate(1 + suitability / 0.9F));
        return static_cast<float>(shape_.fraction) *
               glm::mix(strays, 1.0F, glm::smoothstep(-edge, edge, suitability)) * (1 - square(exposure)) *
               (1 - glm::smoothstep(0.85F, 1.25F, slope + 0.08F * noise));
    }

    float valleyFloor(float height, float slope) const {
        const float lowness = (heights_.mean - height) / std::max(heights_.deviation, 30.0F);
        return glm::smoothstep(0.7F, 1.3F, lowness) * (1 - glm::smoothstep(0.06F, 0.2F, slope));
    }

    NoiseCover shape_;
    uint32_t seed_;
    float threshold_;
    float treeLineMetres_;
    HeightStatistics heights_;
};

/// Interpolation alone would spread trees half a cell into the empty cells, along a staircase.
/// This ends them at a contour that wanders inside the wooded cells instead.
float withWanderingEdge(const Scene& scene, GroundRaster::LinearSample sample, dvec2 point,
                        double spacingMetres) {
    const double cellMetres = scene.cover->cellMetres();
    if (sample.positive > 0.999F) return sample.value;
    if (sample.positive < 0.001F) return 0;
    const float edge =
        0.5F + 0.11F * std::abs(landNoise(scene, point, scene.file.seed, {1.3 * cellMetres, 2}));
    const float sharp = sample.value / sample.positive * glm::smoothstep(edge, edge + 0.08F, sample.positive);
    return glm::mix(sharp, sample.value, saturate(static_cast<float>(2 * spacingMetres / cellMetres) - 1));
}

std::vector<float> rasterCover(const Scene& scene, const RasterCover& layer, const Sites& sites,
                               std::span<const float> outside) {
    const RasterSurvey& survey = scene.cover->survey();
    const auto perUnit = static_cast<float>(layer.fractionPerUnit);
    const Woods scenery(scene, {.fraction = survey.mean * perUnit / std::max(survey.positiveShare, 1e-3F),
                                .woodedShare = std::min(1.25 * survey.positiveShare, 1.0)});
    const auto samples = scene.cover->linear(sites.points, sites.spacingMetres);
    const bool beyond = std::ranges::any_of(outside, [](float metres) { return metres > 0; });
    std::vector<float> cover = beyond ? scenery.cover(sites) : std::vector<float>(samples.size());
    for (size_t index = 0; index < cover.size(); ++index) {
        if (outside[index] > 0) {
            const float blend = saturate(outside[index] / kSceneryBlendMetres);
            cover[index] = glm::mix(perUnit * samples[index].value, cover[index], blend);
        } else {
            cover[index] =
                perUnit * withWanderingEdge(scene, samples[index], sites.points[index], sites.spacingMetres);
        }
    }
    return cover;
}

std::vector<float> statedCover(const Scene& scene, const Sites& sites, std::span<const float> outside) {
    const auto& layer = scene.file.forest.cover;
    if (const auto* raster = std::get_if<RasterCover>(&layer))
        return rasterCover(scene, *raster, sites, outside);
    if (const auto* noise = std::get_if<NoiseCover>(&layer)) return Woods(scene, *noise).cover(sites);
    return std::vector<float>(sites.points.size(), static_cast<float>(std::get<EvenCover>(layer).fraction));
}

void applyClasses(const Scene& scene, const Sites& sites, std::span<float> cover) {
    const std::vector<ClassTraits> traits = classTraitsAt(scene, sites.points, sites.spacingMetres);
    for (size_t index = 0; index < cover.size(); ++index)
        cover[index] = traits[index].trees + traits[index].unclassed() * cover[index];
}

void clearGrassMap(const GrassMap& map, const Sites& sites, std::span<float> cover) {
    for (size_t index = 0; index < cover.size(); ++index)
        cover[index] *= 1 - map.at(sites.points[index], sites.spacingMetres).marked;
}

constexpr Fractal kGroves{38, 2, 0.8F};

/// Gathers open woodland into groves and gaps, and keeps its mean.
float inGroves(float cover, float noise) {
    if (cover <= 0) return 0;
    const float grove = glm::clamp(0.8F * noise, -1.0F, 1.0F);
    return std::min(cover + grove * cover * std::max(0.0F, 1 - cover), kMaxCover);
}

}  // namespace

std::vector<float> treeCover(const Scene& scene, const Sites& sites) {
    if (scene.file.forest.species.empty()) return std::vector<float>(sites.points.size(), 0);
    const std::vector<float> outside = metresOutsideData(scene, sites.points, sites.spacingMetres);
    std::vector<float> cover = statedCover(scene, sites, outside);
    if (scene.grassMap && std::holds_alternative<NoiseCover>(scene.file.forest.cover))
        clearGrassMap(*scene.grassMap, sites, cover);
    if (scene.landCover && !scene.cover) applyClasses(scene, sites, cover);
    if (scene.planet) gatherIntoWoods(scene, sites, cover);
    if (scene.inventory) heedInventory(scene, sites, cover);
    clearShores(scene, sites, cover);
    const std::vector<float> groves =
        landNoise(scene, sites.points, hashOf(scene.file.seed, 0x960e), kGroves, sites.spacingMetres);
    for (size_t index = 0; index < cover.size(); ++index) {
        const bool bare = outside[index] > 0 && !scene.file.scenery;
        cover[index] = bare ? 0 : inGroves(cover[index], groves[index]);
    }
    return cover;
}

float coverAroundGaps(const Scene& scene, float cover, double spacingMetres) {
    if (scene.inventory) return cover;       // Listed trees stand where they are, and not in groves.
    constexpr float kGroveVariance = 0.44F;  // Of the clamped noise in inGroves.
    // In open woodland, the litter under groves darkens the ground as much as their gaps brighten it.
    const float unresolved =
        (1 - square(octaveWeight(kGroves.wavelength, spacingMetres))) * glm::smoothstep(0.1F, 0.55F, cover);
    const float variance = unresolved * kGroveVariance * square(cover * (1 - cover)) +
                           (scene.planet ? unresolvedVarianceOfWoods(cover, spacingMetres) : 0);
    return std::max(cover - variance / (1 - std::min(cover, kMaxCover)), 0.0F);
}

}  // namespace verdure
