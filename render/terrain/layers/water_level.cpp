#include "render/terrain/layers/layers.hpp"

#include "render/terrain/layers/shore_profile.hpp"
#include "render/terrain/relief.hpp"

namespace verdure {
namespace {

/// Rewrites the depths near the shore so that they change evenly across it, and the shore is interpolated in
/// its true place. Otherwise, where samples lie far apart, the bank would pass -kDryMetres between two of
/// them.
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
    const std::vector<float> beside = scene.relief->heightsAt(probes, spacingMetres);
    for (size_t probe = 0; probe < nearShore.size(); ++probe) {
        float& depth = depths[nearShore[probe]];
        const vec2 rise = vec2(beside[2 * probe], beside[2 * probe + 1]) -
                          (static_cast<float>(*scene.file.waterLevelMetres) - depth);
        const float slope = glm::clamp(glm::length(rise) / spacing, 1e-3F, 1.0F);
        depth = acrossShore(depth, depth / slope, slope, spacingMetres);
    }
}

/// A DEM holds a lake's surface and not its bed, so flats at the water's level are given one.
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

class WaterLevelLayer final : public LandLayer {
public:
    explicit WaterLevelLayer(float levelMetres) : levelMetres_(levelMetres) {}

    void shapeGround(const Scene& /*scene*/, const GroundInTheMaking& ground) const override {
        for (size_t index = 0; index < ground.heights.size(); ++index) {
            ground.roughness[index] *= saturate((ground.heights[index] - levelMetres_) / kDryMetres);
            ground.heights[index] = std::max(ground.heights[index], levelMetres_);
        }
    }

    void addWater(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> depthsMetres) const override {
        std::vector<float> own = scene.relief->heightsAt(points, spacingMetres);
        for (float& depth : own) depth = levelMetres_ - depth;
        if (kLongestStep * spacingMetres > kDryMetres) straightenShores(scene, points, spacingMetres, own);
        if (scene.flatWater) deepenFlats(scene, points, spacingMetres, own);
        std::ranges::transform(depthsMetres, own, depthsMetres.begin(), std::ranges::max);
    }

    /// Takes the trees out of the water, and off the last of its bank.
    void shapeCover(const Scene& /*scene*/, const Sites& sites, std::span<float> cover) const override {
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] *= glm::smoothstep(0.35F, 1.0F, sites.heights[index] - levelMetres_);
    }

private:
    float levelMetres_;
};

}  // namespace

LayerPointer waterLevelLayer(double levelMetres) {
    return std::make_shared<WaterLevelLayer>(static_cast<float>(levelMetres));
}

}  // namespace verdure
