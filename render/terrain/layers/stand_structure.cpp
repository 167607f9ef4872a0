#include "render/terrain/layers/layers.hpp"

#include "render/core/hash.hpp"
#include "render/core/lanes.hpp"
#include "render/scene/land/region_map.hpp"

namespace verdure {
namespace {

constexpr Fractal kGrowth{420, 4, 0.9F};
constexpr Fractal kCohorts{560, 4, 0.55F};
constexpr Fractal kGaps{64, 2, 0.7F};

/// Fire, storm and felling leave stands of one age with sharp borders: some young, and some very old.
inline float cohortHeight(float noise, float border) {
    const auto beyond = [&](float value) { return glm::smoothstep(-border, border, value); };
    return 1.04F + 0.17F * beyond(-0.6F - noise) - 0.22F * beyond(noise - 0.55F) -
           0.24F * beyond(noise - 1.25F);
}

/// Young trees fill the gap where a few old ones fell. A lattice that is too coarse for gaps gets their mean.
inline float gapHeight(float noise, float detail) {
    constexpr float kMeanGap = 0.085F;
    const float gap = glm::mix(kMeanGap, glm::smoothstep(1.2F, 1.55F, noise), detail);
    return 1 - 0.55F * gap;
}

/// Trees are shorter where they are few, and towards the tree line.
inline float siteHeight(float belowTreeLine, float shelter) {
    return stuntingAt(belowTreeLine) * glm::mix(0.72F, 1.0F, glm::smoothstep(0.05F, 0.55F, shelter));
}

struct GrowthNoise {
    std::vector<float> growth;
    std::vector<float> cohorts;
    std::vector<float> gaps;
};

VERDURE_WIDEST_VECTORS void setVigour(const GroundLattice& ground, const GrowthNoise& noise,
                                      StandLattice& stands) {
    const auto border =
        static_cast<float>(0.06 + std::min(2 * ground.spacingMetres / kCohorts.wavelength, 0.6));
    const float gapDetail = octaveWeight(kGaps.wavelength / 2, ground.spacingMetres);
    std::vector<float> vigour(noise.growth.size());
    for (size_t index = 0; index < vigour.size(); ++index) {
        const float site = siteHeight(stands.treeLinesMetres[index] - ground.heights.values()[index],
                                      stands.shelter.values()[index]);
        const float age =
            cohortHeight(noise.cohorts[index], border) * gapHeight(noise.gaps[index], gapDetail);
        vigour[index] = glm::clamp(site * age * (1 + 0.11F * noise.growth[index]), 0.2F, kMaxVigour);
    }
    stands.vigour.values() = std::move(vigour);
}

class GrowthLayer final : public LandLayer {
public:
    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        const auto field = [&](uint32_t salt, const Fractal& fractal) {
            return noiseOn(scene, ground, standSeedOf(scene) + salt, fractal);
        };
        setVigour(ground, {field(0, kGrowth), field(32, kCohorts), field(48, kGaps)}, stands);
    }
};

/// It keeps the mean cover. The trees of a dry region gather less.
class GroveLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const std::vector<float> noise = scene.ground->noiseAt(sites.points, hashOf(scene.file.seed, 0x960e),
                                                               kGroves, sites.spacingMetres);
        const Settings settings =
            scene.flora ? scene.regions->settingsAt(sites.points, sites.spacingMetres) : Settings();
        for (size_t index = 0; index < cover.size(); ++index) {
            const float even = cover[index];
            const float gathered = settings.empty() ? 1 : 1 - 0.6F * settings[index].scatteredShare();
            const float grove = gathered * glm::clamp(0.8F * noise[index], -1.0F, 1.0F);
            cover[index] =
                even <= 0 ? 0 : std::min(even + grove * even * std::max(0.0F, 1 - even), kMaxCover);
        }
    }

    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        constexpr float kGroveVariance = 0.44F;  // This is the variance of the clamped noise above.
        if (scene.inventory) return;             // Listed trees stand where they are, and not in groves.
        const float unresolved = 1 - square(octaveWeight(kGroves.wavelength, ground.spacingMetres));
        // In open woodland, the litter under groves darkens the ground as much as their gaps brighten it.
        allowForUnresolvedGaps(ground, stands, [&](float cover) {
            return unresolved * glm::smoothstep(0.1F, 0.55F, cover) * kGroveVariance *
                   square(cover * (1 - cover));
        });
    }

private:
    static constexpr Fractal kGroves{38, 2, 0.8F};
};

}  // namespace

LayerPointer growthLayer() {
    return std::make_shared<GrowthLayer>();
}

LayerPointer groveLayer() {
    return std::make_shared<GroveLayer>();
}

}  // namespace verdure
