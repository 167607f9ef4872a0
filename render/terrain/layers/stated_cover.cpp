#include "render/terrain/layers/layers.hpp"

#include "render/core/hash.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

/// Beyond the data, their cover gives way to scenery's over this distance.
constexpr float kSceneryBlendMetres = 150;

class EvenCoverLayer final : public LandLayer {
public:
    explicit EvenCoverLayer(const EvenCover& even) : fraction_(static_cast<float>(even.fraction)) {}

    void shapeCover(const Scene& /*scene*/, const Sites& /*sites*/, std::span<float> cover) const override {
        std::ranges::fill(cover, fraction_);
    }

private:
    float fraction_;
};

/// Woods and clearings that heed the land: none on cliffs or past the tree line, fewer on valley floors.
class WoodsLayer final : public LandLayer {
public:
    WoodsLayer(const Scene& scene, const NoiseCover& shape)
        : shape_(shape),
          seed_(hashOf(scene.file.seed, 0xc0fe)),
          threshold_(normalQuantile(shape.woodedShare)),
          treeLineMetres_(static_cast<float>(scene.file.forest.treeLineMetres.value_or(1e5))),
          heights_(scene.relief->statistics()),
          region_(shape.regional ? scene.regions->only() : nullptr),
          scatteredShare_(scene.regions->settingAt({}).scatteredShare()) {}

    void shapeCover(const Scene& /*scene*/, const Sites& sites, std::span<float> cover) const override {
        const std::vector<float> noise =
            fbmOf(sites.points, seed_, {shape_.patchMetres, 6, 0.62F}, sites.spacingMetres);
        const Fractal groves{std::min(shape_.patchMetres / 4, 130.0), 3, 0.85F};
        const std::vector<float> fraying = fbmOf(sites.points, seed_ + 16, groves, sites.spacingMetres);
        const float resolved = octaveWeight(groves.wavelength / 2, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] = coverAt(sites, index, {noise[index], fraying[index], resolved});
    }

private:
    /// The noises at one point, in deviations.
    struct Pattern {
        float woods;
        float groves;
        float grovesResolved;  ///< It falls to 0 where the points are too far apart to show them.
    };

    /// People keep the edge of a wood straight on level land. On a slope it frays into groves, glades and
    /// single trees. The sum of the two noises is scaled so that the wooded share stays the same.
    float coverAt(const Sites& sites, size_t index, const Pattern& pattern) const {
        const float height = sites.heights[index];
        const float slope = glm::length(sites.gradients[index]);
        const float wild = glm::smoothstep(0.08F, 0.35F, slope);
        const float fray = 0.5F * wild;
        const float noise = std::sqrt(1 - square(fray)) * pattern.woods + fray * pattern.groves;
        const float harshness = glm::smoothstep(
            -330.0F, 90.0F, height - treeLineMetres_ + 45 * noise + 70 * fray * pattern.groves);
        const auto [fraction, threshold] = woodsAt(height);
        const float suitability =
            threshold - noise - 1.5F * valleyFloor(height, slope) - (3 + threshold) * harshness;
        // Detail too fine for the spacing turns a sharp edge into a gradual one.
        const float edge = 0.26F + 0.8F * harshness + fray * (1.6F - 1.1F * pattern.grovesResolved) +
                           std::min(1.5F, static_cast<float>(2 * sites.spacingMetres / shape_.patchMetres));
        const float strays = 0.07F * square(saturate(1 + suitability / (0.9F + 1.3F * wild)));
        return fraction * glm::mix(strays, 1.0F, glm::smoothstep(-edge, edge, suitability)) *
               (1 - square(harshness)) * (1 - cliffShareAt(slope + 0.08F * noise));
    }

    /// The cover inside the woods, and the noise below which they grow. A dry region spreads its trees more
    /// evenly.
    std::pair<float, float> woodsAt(float heightMetres) const {
        constexpr float kMostWoodedShare = 0.95F;
        const auto closed = static_cast<float>(shape_.fraction);
        if (region_ == nullptr) return {closed, threshold_};
        const float mean = std::max(region_->coverAt(heightMetres), 1e-4F);
        const float wooded = glm::mix(std::min(mean / closed, kMostWoodedShare), 0.85F, scatteredShare_);
        return {std::min(mean / wooded, kMaxCover), normalQuantile(wooded)};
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
    const Region* region_;  ///< It is null unless its belts decide the cover.
    float scatteredShare_;
};

/// Woods that have about the raster's own cover and share of the land.
NoiseCover sceneryLike(const RasterSummary& summary, float fractionPerUnit) {
    return {.fraction = summary.mean * fractionPerUnit / std::max(summary.positiveShare, 1e-3F),
            .woodedShare = std::min(1.25 * summary.positiveShare, 1.0)};
}

class RasterCoverLayer final : public LandLayer {
public:
    RasterCoverLayer(const Scene& scene, const RasterCover& raster)
        : fractionPerUnit_(static_cast<float>(raster.fractionPerUnit)),
          scenery_(scene, sceneryLike(scene.cover->summary(), fractionPerUnit_)) {}

    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const std::vector<float> outside =
            metresOutsideData(scene, sites.points, sites.spacingMetres, {0, kSceneryBlendMetres});
        const auto [nearest, farthest] = std::ranges::minmax(outside);
        if (farthest > 0) scenery_.shapeCover(scene, sites, cover);
        if (nearest >= kSceneryBlendMetres) return;

        const auto samples = scene.cover->linear(sites.points, sites.spacingMetres);
        std::vector<size_t> atEdge;
        for (size_t index = 0; index < cover.size(); ++index) {
            const auto [value, positive] = samples[index];
            if (outside[index] > 0) {
                cover[index] = glm::mix(fractionPerUnit_ * value, cover[index],
                                        saturate(outside[index] / kSceneryBlendMetres));
            } else {
                cover[index] = positive > 0.999F ? std::min(fractionPerUnit_ * value, 1.0F) : 0;
                if (positive >= 0.001F && positive <= 0.999F) atEdge.push_back(index);
            }
        }
        sharpenEdges(scene, sites, samples, atEdge, cover);
    }

private:
    /// Interpolation alone would spread trees half a cell into the empty cells, along a staircase. This ends
    /// them at a contour that wanders inside the wooded cells instead.
    void sharpenEdges(const Scene& scene, const Sites& sites,
                      std::span<const GroundRaster::LinearSample> samples, std::span<const size_t> atEdge,
                      std::span<float> cover) const {
        const double cellMetres = scene.cover->cellMetres();
        const float blur = saturate(static_cast<float>(2 * sites.spacingMetres / cellMetres) - 1);
        std::vector<dvec2> points(atEdge.size());
        std::ranges::transform(atEdge, points.begin(), [&](size_t index) { return sites.points[index]; });
        const std::vector<float> wandering =
            blur < 1 ? scene.ground->noiseAt(points, scene.file.seed, {1.3 * cellMetres, 2}, 0)
                     : std::vector<float>(points.size());
        for (size_t turn = 0; turn < atEdge.size(); ++turn) {
            const auto [value, positive] = samples[atEdge[turn]];
            const float edge = 0.5F + 0.11F * std::abs(wandering[turn]);
            const float sharp = value / positive * glm::smoothstep(edge, edge + 0.08F, positive);
            cover[atEdge[turn]] = fractionPerUnit_ * glm::mix(sharp, value, blur);
        }
    }

    float fractionPerUnit_;
    WoodsLayer scenery_;
};

class NoSceneryLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const std::vector<float> outside =
            metresOutsideData(scene, sites.points, sites.spacingMetres, {0, kSceneryBlendMetres});
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] = outside[index] > 0 ? 0 : cover[index];
    }
};

}  // namespace

LayerPointer statedCoverLayer(const Scene& scene) {
    const auto& stated = scene.file.forest.cover;
    if (const auto* raster = std::get_if<RasterCover>(&stated))
        return std::make_shared<RasterCoverLayer>(scene, *raster);
    if (const auto* noise = std::get_if<NoiseCover>(&stated))
        return std::make_shared<WoodsLayer>(scene, *noise);
    return std::make_shared<EvenCoverLayer>(std::get<EvenCover>(stated));
}

LayerPointer noSceneryLayer() {
    return std::make_shared<NoSceneryLayer>();
}

}  // namespace verdure
