#include "render/terrain/relief/reliefs.hpp"

#include "render/terrain/relief/hummocks.hpp"
#include "render/terrain/relief/ridges.hpp"

namespace verdure {
namespace {

/// The hills lie about zero. They are as high as the data's, and about as steep as such hills are.
NoiseElevation sceneryShape(const RasterSurvey& survey) {
    const double range = std::min(survey.deviation / kReliefDeviation, survey.high - survey.low);
    return {.lowMetres = -kReliefMean * range,
            .highMetres = (1 - kReliefMean) * range,
            .wavelengthMetres = 1500 + 2.6 * range,
            .ridges = saturate(range / 900)};
}

/// A cell holds a whole number of hummocks along each of their axes, so they are 0 at its centre, and the
/// ground still passes through the DEM's values.
dvec2 hummocksPerCell(double cellMetres) {
    const double across = std::max(std::ceil(0.9 * cellMetres / kLongestHummockMetres), 2.0);
    return {across, std::round(0.4 * across)};
}

class RasterRelief final : public Relief {
public:
    explicit RasterRelief(const Scene& scene)
        : dem_(scene.elevation),
          scenery_(scene.file.scenery ? std::optional(sceneryShape(dem_->survey())) : std::nullopt),
          seed_(scene.file.seed),
          hummocks_(scene),
          hummocksPerCell_(hummocksPerCell(dem_->cellMetres())),
          hummockMetres_(dem_->cellMetres() / glm::length(hummocksPerCell_)) {}

    std::vector<float> heightsAt(std::span<const dvec2> points, double spacingMetres) const override {
        return heightsAt(points, dem_->locate(points, spacingMetres), spacingMetres);
    }

    Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const override {
        GroundRaster::Located located = dem_->locate(points, spacingMetres);
        Shape shape{heightsAt(points, located, spacingMetres)};
        if (hummockMetres_ > std::max(kShortestHummockMetres, spacingMetres))
            shape.hummocks = hummocks_.at(points, spacingMetres, hummockSites(std::move(located)));
        return shape;
    }

    HeightStatistics statistics() const override {
        const RasterSurvey& survey = dem_->survey();
        return {survey.low, survey.high, survey.mean, survey.deviation};
    }

    float unseenMetres(const Quad& /*quad*/, double spacingMetres) const override {
        return unseenMetresOf(statistics(), kUnseenRelief, spacingMetres);
    }

private:
    std::vector<float> heightsAt(std::span<const dvec2> points, const GroundRaster::Located& located,
                                 double spacingMetres) const {
        std::vector<float> heights = dem_->smooth(located);
        if (scenery_) addScenery(points, spacingMetres, heights);
        return heights;
    }

    void addScenery(std::span<const dvec2> points, double spacingMetres, std::span<float> heights) const {
        const auto riseMetres = static_cast<float>(0.4 * scenery_->wavelengthMetres);
        const std::vector<float> outside = dem_->metresOutside(points, spacingMetres, {0, riseMetres});
        if (std::ranges::all_of(outside, [](float metres) { return metres == 0; })) return;
        std::vector<dvec2> beyond;
        beyond.reserve(points.size());
        for (size_t index = 0; index < points.size(); ++index) {
            if (outside[index] > 0) beyond.push_back(points[index]);
        }
        const std::vector<float> hills = ridgeHeights(*scenery_, seed_, beyond, spacingMetres);
        for (size_t index = 0, next = 0; index < points.size(); ++index) {
            if (outside[index] > 0)
                heights[index] += (1 - square(1 - saturate(outside[index] / riseMetres))) * hills[next++];
        }
    }

    HummockSites hummockSites(GroundRaster::Located located) const {
        std::vector<float> steepness = dem_->slopes(located);
        for (float& value : steepness) value = glm::smoothstep(0.25F, 0.9F, value);
        for (dvec2& pixel : located.pixels) pixel = times(pixel - 0.5, hummocksPerCell_);
        return {hummockMetres_, std::move(located.pixels), std::move(steepness)};
    }

    std::shared_ptr<const GroundRaster> dem_;
    std::optional<NoiseElevation> scenery_;
    uint32_t seed_;
    Hummocks hummocks_;
    dvec2 hummocksPerCell_;
    double hummockMetres_;
};

}  // namespace

std::shared_ptr<const Relief> rasterRelief(const Scene& scene) {
    return std::make_shared<RasterRelief>(scene);
}

}  // namespace verdure
