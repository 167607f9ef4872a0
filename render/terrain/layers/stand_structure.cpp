#include "render/terrain/layers/layers.hpp"

#include "render/core/hash.hpp"

namespace verdure {
namespace {

/// Stands differ in age, and trees are shorter where they are few and towards the tree line.
float vigourAt(float belowTreeLine, float shelter, float noise) {
    const float stunting = glm::mix(0.4F, 1.0F, glm::smoothstep(-60.0F, 380.0F, belowTreeLine));
    const float crowding = glm::mix(0.72F, 1.0F, glm::smoothstep(0.05F, 0.55F, shelter));
    return glm::clamp(stunting * crowding * (1 + 0.16F * noise), 0.2F, kMaxVigour);
}

class GrowthLayer final : public LandLayer {
public:
    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        const std::vector<float> ages =
            scene.ground->noiseAt(ground.points, standSeedOf(scene), {420, 5, 0.82F}, ground.spacingMetres);
        for (size_t index = 0; index < ages.size(); ++index) {
            stands.vigour.values()[index] =
                vigourAt(stands.treeLinesMetres[index] - ground.heights.values()[index],
                         stands.shelter.values()[index], ages[index]);
        }
    }
};

/// It keeps the mean cover.
class GroveLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const std::vector<float> noise = scene.ground->noiseAt(sites.points, hashOf(scene.file.seed, 0x960e),
                                                               kGroves, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index) {
            const float even = cover[index];
            const float grove = glm::clamp(0.8F * noise[index], -1.0F, 1.0F);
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
