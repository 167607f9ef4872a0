#include "render/terrain/relief/reliefs.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/geo/globe.hpp"
#include "render/geo/planet_space.hpp"
#include "render/scene/land/planet.hpp"
#include "render/terrain/relief/hummocks.hpp"
#include "render/terrain/relief/ridges.hpp"

namespace verdure {
namespace {

/// The data's cells hold the mean of land and sea floor, so a coast's land is raised clear of the sea.
float meanLandMetres(const Landform& landform, float dataMetres) {
    constexpr float kClearMetres = 3;
    return glm::mix(dataMetres,
                    std::max(dataMetres, kClearMetres + kMeanOverFloor * landform.heightRangeMetres),
                    landform.nearSea);
}

class PlanetRelief final : public Relief {
public:
    explicit PlanetRelief(const Scene& scene)
        : ground_(scene.ground),
          planet_(scene.planet),
          dem_(scene.elevation),
          latticeUnits_(planetLatticeUnits(*scene.firstLayer())),
          seed_(scene.file.seed),
          hummockSeed_(hummockSeedOf(scene)) {}

    std::vector<float> heightsAt(std::span<const dvec2> points, double spacingMetres) const override {
        const std::vector<dvec3> outlines = throughLattice(
            points, spacingMetres, latticeUnits_, std::bind_front(&PlanetRelief::outlinesAt, this),
            [](dvec3& sum, const dvec3& outline, double weight) { sum += weight * outline; });
        std::vector<NoiseElevation> shapes(points.size());
        std::ranges::transform(outlines, shapes.begin(), [&](const dvec3& outline) {
            return NoiseElevation{outline.x, outline.x + outline.y, planet_->reliefWavelengthMetres(),
                                  outline.z};
        });
        return ridgeHeights(shapes, seed_, onGlobe(points), spacingMetres);
    }

    Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const override {
        constexpr float kDeviationMetres = 0.09F;
        Shape shape{heightsAt(points, spacingMetres)};
        if (spacingMetres >= kLongestHummockMetres) return shape;
        shape.hummocks =
            ground_->noiseAt(points, hummockSeed_, {kLongestHummockMetres, 4, 0.55F}, spacingMetres);
        for (float& height : shape.hummocks) height *= kDeviationMetres;
        return shape;
    }

    /// The sea floor does not count. The mean and the deviation are round figures for the Earth's land.
    HeightStatistics statistics() const override {
        return {0, (dem_ ? std::max(dem_->summary().high, 0.0F) : 0) + kMostHeightRangeMetres, 400, 800};
    }

    HeightStatistics statisticsAround(dvec2 point) const override {
        constexpr double kAroundMetres = 40e3;
        const float mean = std::max(heightsAt({&point, 1}, kAroundMetres).front(), 0.0F);
        const float range = planet_->landformAt(point).heightRangeMetres;
        return {0, mean + range, mean, kReliefDeviation * range};
    }

    /// Plains are known to be gentle, and tight ranges let them be culled and kept coarse.
    float unseenMetres(const Quad& quad, double spacingMetres) const override {
        constexpr double kLandformUnits = 40e3;
        const float slope =
            quad.sizeMetres() > kLandformUnits
                ? kUnseenRelief
                : glm::clamp(planet_->landformAt(quad.box().centre()).heightRangeMetres / 2000, 0.04F,
                             kUnseenRelief);
        return unseenMetresOf(statistics(), slope, spacingMetres);
    }

private:
    /// Gives the floor of the made-up relief at each point, its height, and how ridged it is.
    std::vector<dvec3> outlinesAt(std::span<const dvec2> points, double spacingMetres) const {
        const std::vector<float> heights =
            dem_ ? dem_->smooth(points, spacingMetres) : std::vector<float>(points.size(), 0);
        // Massifs fill the scales between the data's cells and the ridges.
        const std::vector<float> massifs = ground_->noiseAt(
            points, hashOf(seed_, 0x3a551f), {5 * planet_->reliefWavelengthMetres(), 2, 0.8F}, spacingMetres);
        std::vector<dvec3> outlines(points.size());
        for (size_t index = 0; index < points.size(); ++index) {
            const Landform landform = planet_->landformAt(points[index]);
            const float massif = 1 + 0.27F * glm::clamp(massifs[index], -2.0F, 1.5F);
            outlines[index] = {
                meanLandMetres(landform, heights[index]) - kMeanOverFloor * landform.heightRangeMetres,
                massif * landform.heightRangeMetres, saturate(landform.heightRangeMetres / 1100)};
        }
        return outlines;
    }

    std::shared_ptr<const GroundSpace> ground_;
    std::shared_ptr<const Planet> planet_;
    std::shared_ptr<const GroundRaster> dem_;  ///< Null if the planet has only land cover.
    double latticeUnits_;
    uint32_t seed_;
    uint32_t hummockSeed_;
};

}  // namespace

std::shared_ptr<const Relief> planetRelief(const Scene& scene) {
    return std::make_shared<PlanetRelief>(scene);
}

}  // namespace verdure
