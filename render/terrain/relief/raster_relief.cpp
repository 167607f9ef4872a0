#include "render/terrain/relief/reliefs.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/terrain/relief/crags.hpp"
#include "render/terrain/relief/hillside.hpp"
#include "render/terrain/relief/hummocks.hpp"
#include "render/terrain/relief/ridges.hpp"

namespace verdure {
namespace {

/// The hills lie about zero. They are as high as the data's, and about as steep as such hills are.
NoiseElevation sceneryShape(const RasterSummary& summary) {
    const double range = std::min(summary.deviation / kReliefDeviation, summary.high - summary.low);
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

/// What is known at the centre of a DEM's cell, and is interpolated between the centres.
struct AtCentre {
    vec2 gradient{0};
    float hollowness = 0;
    float cragMetres = 0;
};

void addWeighted(AtCentre& sum, const AtCentre& value, float weight) {
    sum.gradient += weight * value.gradient;
    sum.hollowness += weight * value.hollowness;
    sum.cragMetres += weight * value.cragMetres;
}

class RasterRelief final : public Relief {
public:
    explicit RasterRelief(const Scene& scene)
        : dem_(scene.elevation),
          scenery_(scene.file.scenery ? std::optional(sceneryShape(dem_->summary())) : std::nullopt),
          hillside_(*dem_),
          seed_(scene.file.seed),
          landCover_(scene.landCover),
          hummocks_(scene),
          crags_(scene.file, 1.2 * dem_->cellMetres()),
          hummocksPerCell_(hummocksPerCell(dem_->cellMetres())),
          hummockMetres_(dem_->cellMetres() / glm::length(hummocksPerCell_)) {}

    std::vector<float> heightsAt(std::span<const dvec2> points, double spacingMetres) const override {
        return heightsAt(points, dem_->locate(points, spacingMetres), spacingMetres);
    }

    Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const override {
        const GroundRaster::Located located = dem_->locate(points, spacingMetres);
        Shape shape{heightsAt(points, located, spacingMetres)};
        const bool hummocky = hummockMetres_ > std::max(kShortestHummockMetres, spacingMetres);
        const bool craggy = crags_.showAt(spacingMetres);
        if (!hummocky && !craggy) return shape;
        const std::vector<float> slopes = dem_->slopes(located);
        if (hummocky)
            shape.hummocks = hummocks_.at(points, spacingMetres, hummockSites(located.pixels, slopes));
        if (craggy) {
            addCrags(crags_.among(slopes, shape.heights, stoninessOfSlopes(points, slopes, spacingMetres)),
                     located.pixels, spacingMetres, shape);
        }
        return shape;
    }

    HeightStatistics statistics() const override {
        const RasterSummary& summary = dem_->summary();
        return {summary.low, summary.high, summary.mean, summary.deviation};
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
        hillside_.extend(points, outside, spacingMetres, heights);
        std::vector<dvec2> beyond;
        beyond.reserve(points.size());
        for (size_t index = 0; index < points.size(); ++index) {
            if (outside[index] > 0) beyond.push_back(points[index]);
        }
        const std::vector<float> hills = ridgeHeights(*scenery_, seed_, beyond, spacingMetres);
        for (size_t index = 0, next = 0; index < points.size(); ++index) {
            if (outside[index] == 0) continue;
            heights[index] += (1 - square(1 - saturate(outside[index] / riseMetres))) * hills[next++];
        }
    }

    HummockSites hummockSites(std::vector<dvec2> pixels, std::vector<float> slopes) const {
        for (float& slope : slopes) slope = glm::smoothstep(0.25F, 0.9F, slope);
        for (dvec2& pixel : pixels) pixel = times(pixel - 0.5, hummocksPerCell_);
        return {hummockMetres_, std::move(pixels), std::move(slopes)};
    }

    /// The classes are looked up only on slopes, so that gentle ground need not pay for them.
    std::vector<float> stoninessOfSlopes(std::span<const dvec2> points, std::span<const float> slopes,
                                         double spacingMetres) const {
        constexpr float kLeastSlope = 0.4F;
        if (!landCover_) return {};
        std::vector<dvec2> sloping;
        for (size_t index = 0; index < points.size(); ++index) {
            if (slopes[index] > kLeastSlope) sloping.push_back(points[index]);
        }
        if (sloping.empty()) return {};
        const std::vector<float> found = landCover_->classes.stoninessAt(sloping, spacingMetres);
        std::vector<float> stoniness(points.size());
        for (size_t index = 0, next = 0; index < points.size(); ++index) {
            if (slopes[index] > kLeastSlope)
                stoniness[index] =
                    saturate(1.5F * found[next++]) * saturate(8 * (slopes[index] - kLeastSlope));
        }
        return stoniness;
    }

    std::vector<AtCentre> cragsAtCentres(std::span<const dvec2> cells, double spacingMetres) const {
        constexpr std::array<dvec2, 9> kAround{
            {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {2, 2}, {-2, 2}, {2, -2}, {-2, -2}}};
        GroundRaster::Located around{{}, 0};
        for (const dvec2 cell : cells) {
            for (const dvec2 step : kAround) around.pixels.push_back(cell + 0.5 + step);
        }
        const std::vector<float> heights = dem_->smooth(around);
        const auto cellMetres = static_cast<float>(dem_->cellMetres());
        const float cornerMetres = cellMetres * glm::length(vec2(kAround.back()));
        std::vector<CragSite> sites(cells.size());
        for (size_t index = 0; index < cells.size(); ++index) {
            const float* own = &heights[index * kAround.size()];
            sites[index] = {cells[index] * dem_->cellMetres(), own[0],
                            vec2(own[1] - own[2], own[3] - own[4]) / (2 * cellMetres),
                            ((own[5] + own[6] + own[7] + own[8]) / 4 - own[0]) / cornerMetres};
        }
        std::vector<AtCentre> centres(cells.size());
        std::ranges::transform(sites, crags_.at(sites, spacingMetres), centres.begin(),
                               [](const CragSite& site, float metres) {
                                   return AtCentre{site.gradient, site.hollowness, metres};
                               });
        return centres;
    }

    /// What the crags would add at the cells' centres is interpolated and taken away, so that the ground
    /// still passes through the DEM's values. Gentle ground pays for none of this.
    void addCrags(std::span<const Craggy> craggy, std::span<const dvec2> pixels, double spacingMetres,
                  Shape& shape) const {
        if (craggy.empty()) return;
        std::vector<dvec2> cells(craggy.size());
        for (size_t each = 0; each < craggy.size(); ++each) cells[each] = pixels[craggy[each].index] - 0.5;
        const std::vector<AtCentre> centres = throughLattice(
            cells, 0, 1, [&](std::span<const dvec2> at, double) { return cragsAtCentres(at, spacingMetres); },
            addWeighted);
        std::vector<CragSite> sites(craggy.size());
        for (size_t each = 0; each < craggy.size(); ++each)
            sites[each] = {cells[each] * dem_->cellMetres(), shape.heights[craggy[each].index],
                           centres[each].gradient, centres[each].hollowness};
        const std::vector<float> metres = crags_.at(sites, spacingMetres);
        shape.hummocks.resize(pixels.size());
        for (size_t each = 0; each < craggy.size(); ++each) {
            // Scree lies smoother than soil does, so most of the hummocks give way.
            float& relief = shape.hummocks[craggy[each].index];
            relief = glm::mix(relief, 0.35F * relief + metres[each] - centres[each].cragMetres,
                              craggy[each].share);
        }
    }

    std::shared_ptr<const GroundRaster> dem_;
    std::optional<NoiseElevation> scenery_;
    Hillside hillside_;
    uint32_t seed_;
    std::shared_ptr<const LandCover> landCover_;  ///< It may be null.
    Hummocks hummocks_;
    Crags crags_;
    dvec2 hummocksPerCell_;
    double hummockMetres_;
};

}  // namespace

std::shared_ptr<const Relief> rasterRelief(const Scene& scene) {
    return std::make_shared<RasterRelief>(scene);
}

}  // namespace verdure
