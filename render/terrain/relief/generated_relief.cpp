#include "render/terrain/relief/reliefs.hpp"

#include "render/terrain/relief/hummocks.hpp"
#include "render/terrain/relief/ridges.hpp"

namespace verdure {
namespace {

class LevelRelief final : public Relief {
public:
    explicit LevelRelief(float metres) : metres_(metres) {}

    std::vector<float> heightsAt(std::span<const dvec2> points, double /*spacingMetres*/) const override {
        return std::vector<float>(points.size(), metres_);
    }

    Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const override {
        return {heightsAt(points, spacingMetres)};
    }

    HeightStatistics statistics() const override { return {metres_, metres_, metres_, 0}; }
    float unseenMetres(const Quad& /*quad*/, double /*spacingMetres*/) const override { return 0; }

private:
    float metres_;
};

class NoiseRelief final : public Relief {
public:
    NoiseRelief(const Scene& scene, const NoiseElevation& shape)
        : shape_(shape), seed_(scene.file.seed), hummocks_(scene) {}

    std::vector<float> heightsAt(std::span<const dvec2> points, double spacingMetres) const override {
        return ridgeHeights(shape_, seed_, points, spacingMetres);
    }

    Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const override {
        Shape shape{heightsAt(points, spacingMetres)};
        if (kHummockMetres > spacingMetres && shape_.highMetres != shape_.lowMetres)
            shape.hummocks = hummocks_.at(points, spacingMetres, hummockSites(points, shape.heights));
        return shape;
    }

    HeightStatistics statistics() const override {
        const auto low = static_cast<float>(shape_.lowMetres);
        const auto high = static_cast<float>(shape_.highMetres);
        return {low, high, glm::mix(low, high, kReliefMean), (high - low) * kReliefDeviation};
    }

    float unseenMetres(const Quad& /*quad*/, double spacingMetres) const override {
        return unseenMetresOf(statistics(), kUnseenRelief, spacingMetres);
    }

private:
    static constexpr double kHummockMetres = 5;

    /// The true slope would cost two more evaluations. Height stands in for it, since valley floors are
    /// gentle and the land steepens as it rises.
    HummockSites hummockSites(std::span<const dvec2> points, std::span<const float> heights) const {
        HummockSites sites{kHummockMetres, std::vector<dvec2>(points.size()),
                           std::vector<float>(points.size())};
        for (size_t index = 0; index < points.size(); ++index) {
            sites.inWavelengths[index] = times(points[index] / kHummockMetres, {0.8, 0.6});
            sites.steepness[index] = static_cast<float>(
                glm::smoothstep(0.02, 0.2, (heights[index] - shape_.lowMetres) / shape_.wavelengthMetres));
        }
        return sites;
    }

    NoiseElevation shape_;
    uint32_t seed_;
    Hummocks hummocks_;
};

}  // namespace

std::shared_ptr<const Relief> levelRelief(const LevelElevation& level) {
    return std::make_shared<LevelRelief>(static_cast<float>(level.metres));
}

std::shared_ptr<const Relief> noiseRelief(const Scene& scene, const NoiseElevation& shape) {
    return std::make_shared<NoiseRelief>(scene, shape);
}

}  // namespace verdure
