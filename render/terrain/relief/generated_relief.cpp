#include "render/terrain/relief/reliefs.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/terrain/relief/crags.hpp"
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
        : shape_(shape),
          seed_(scene.file.seed),
          hummocks_(scene),
          crags_(scene.file, shape.wavelengthMetres / 45) {}

    std::vector<float> heightsAt(std::span<const dvec2> points, double spacingMetres) const override {
        return ridgeHeights(shape_, seed_, points, spacingMetres);
    }

    Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const override {
        Shape shape{heightsAt(points, spacingMetres)};
        if (kHummockMetres > spacingMetres && shape_.highMetres != shape_.lowMetres)
            shape.hummocks = hummocks_.at(points, spacingMetres, hummockSites(points, shape.heights));
        if (crags_.showAt(spacingMetres)) addCrags(points, spacingMetres, shape);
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

    /// The slope is dear, so it is taken on a coarse lattice.
    std::vector<vec2> gradientsAt(std::span<const dvec2> points) const {
        const double runMetres = shape_.wavelengthMetres / 40;
        return throughLattice(points, 0, runMetres, [&](std::span<const dvec2> nodes, double) {
            std::vector<dvec2> probes;
            for (const dvec2 node : nodes) {
                const dvec2 corner = node - runMetres / 3;
                probes.insert(probes.end(),
                              {corner, corner + dvec2(runMetres, 0), corner + dvec2(0, runMetres)});
            }
            const std::vector<float> heights = heightsAt(probes, runMetres);
            std::vector<vec2> gradients(nodes.size());
            for (size_t index = 0; index < nodes.size(); ++index) {
                const float* own = &heights[3 * index];
                gradients[index] = (vec2(own[1], own[2]) - own[0]) / static_cast<float>(runMetres);
            }
            return gradients;
        });
    }

    /// Only the upper parts of the mountains have crags, so that the valleys need not know their slopes.
    void addCrags(std::span<const dvec2> points, double spacingMetres, Shape& shape) const {
        const auto footMetres = static_cast<float>(glm::mix(shape_.lowMetres, shape_.highMetres, 0.5));
        const auto riseMetres = static_cast<float>(0.1 * (shape_.highMetres - shape_.lowMetres));
        std::vector<size_t> indices;
        std::vector<dvec2> high;
        std::vector<float> heights;
        for (size_t index = 0; index < points.size(); ++index) {
            if (shape.heights[index] <= footMetres) continue;
            indices.push_back(index);
            high.push_back(points[index]);
            heights.push_back(shape.heights[index]);
        }
        if (high.empty()) return;
        const std::vector<vec2> gradients = gradientsAt(high);
        std::vector<float> slopes(high.size());
        std::ranges::transform(gradients, slopes.begin(),
                               [](vec2 gradient) { return glm::length(gradient); });
        const std::vector<Craggy> craggy = crags_.among(slopes, heights);
        std::vector<CragSite> sites(craggy.size());
        std::ranges::transform(craggy, sites.begin(), [&](const Craggy& point) {
            return CragSite{high[point.index], heights[point.index], gradients[point.index]};
        });
        const std::vector<float> metres = crags_.at(sites, spacingMetres);
        shape.hummocks.resize(points.size());
        for (size_t each = 0; each < craggy.size(); ++each) {
            shape.hummocks[indices[craggy[each].index]] +=
                craggy[each].share * saturate((sites[each].heightMetres - footMetres) / riseMetres) *
                metres[each];
        }
    }

    NoiseElevation shape_;
    uint32_t seed_;
    Hummocks hummocks_;
    Crags crags_;
};

}  // namespace

std::shared_ptr<const Relief> levelRelief(const LevelElevation& level) {
    return std::make_shared<LevelRelief>(static_cast<float>(level.metres));
}

std::shared_ptr<const Relief> noiseRelief(const Scene& scene, const NoiseElevation& shape) {
    return std::make_shared<NoiseRelief>(scene, shape);
}

}  // namespace verdure
