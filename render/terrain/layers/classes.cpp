#include "render/terrain/layers/layers.hpp"

#include <utility>
#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/core/last_batch.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/planet.hpp"
#include "render/terrain/layers/class_reach.hpp"

namespace verdure {
namespace {

class ClassLayer final : public LandLayer {
public:
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        if (scene.cover) return;  // A raster of cover knows better than a legend.
        const std::vector<ClassTraits> traits = classTraitsAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] = traits[index].trees + traits[index].unclassed() * cover[index];
    }

    /// Narrows each blend to the range of its class's trees.
    void shapeStands(const Scene& scene, const GroundLattice& ground, StandLattice& stands) const override {
        constexpr float kTrace = 1e-4F;  // Unclassed trees decide where no class has any.
        const BlendRange unclassed = scene.landCover->trees.unclassed;
        const std::vector<ClassTraits> traits = classTraitsAt(scene, ground.points, ground.spacingMetres);
        for (size_t index = 0; index < traits.size(); ++index) {
            const ClassTraits& classes = traits[index];
            const float others = kTrace + 0.5F * classes.unclassed();
            const float centre = classes.blendCentre + others * unclassed.centre;
            const float width = classes.blendWidth + others * unclassed.width;
            float& blend = stands.blend.values()[index];
            blend = (centre + width * (blend - 0.5F)) / (classes.trees + others);
            stands.blendWidths[index] = width / (classes.trees + others);
            stands.uses.push_back(classes.uses);
        }
    }

    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const std::vector<ClassTraits> traits = classTraitsAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) {
            const ClassTraits& classes = traits[index];
            lands[index].ground = classes.ground;
            lands[index].grass = saturate(classes.grass + classes.unclassed());
            lands[index].flowers = saturate(classes.flowers + classes.unclassed());
            lands[index].shrubs = classes.shrubs;
            lands[index].uses = classes.uses;
        }
    }
};

/// Beyond the data, less and less of the land is classed.
std::vector<ClassTraits> traitsInLocalScene(const Scene& scene, std::span<const dvec2> points,
                                            double spacingMetres) {
    const dvec2 size = scene.boundsGround.size();
    const auto fadeMetres = static_cast<float>(0.08 * std::min(size.x, size.y));
    const std::vector<float> outside = metresOutsideClasses(scene, points, spacingMetres, {0, fadeMetres});
    if (std::ranges::all_of(outside, [&](float metres) { return metres >= fadeMetres; }))
        return std::vector<ClassTraits>(points.size());

    std::vector<ClassTraits> traits = scene.landCover->classes.traitsAt(points, spacingMetres);
    const uint32_t seed = hashOf(scene.file.seed, 0xfade);
    for (size_t index = 0; index < traits.size(); ++index) {
        if (outside[index] <= 0) continue;
        const ClassTraits whole = std::exchange(traits[index], {});
        if (outside[index] >= fadeMetres) continue;
        const float end =
            0.5F +
            0.17F * glm::clamp(fbm(points[index], seed, {fadeMetres, 5, 0.6F}, spacingMetres), -2.0F, 2.0F);
        traits[index].add(whole, 1 - glm::smoothstep(end - 0.15F, end + 0.15F, outside[index] / fadeMetres));
    }
    return traits;
}

}  // namespace

std::vector<ClassTraits> classTraitsAt(const Scene& scene, std::span<const dvec2> points,
                                       double spacingMetres) {
    thread_local LastBatch<ClassTraits> last;
    return last.get(scene.landCover, points, spacingMetres, [&] {
        if (!scene.planet) return traitsInLocalScene(scene, points, spacingMetres);
        return throughLattice(points, spacingMetres, planetLatticeUnits(*scene.classes),
                              std::bind_front(&ClassField::traitsAt, &scene.landCover->classes),
                              std::mem_fn(&ClassTraits::add));
    });
}

LayerPointer classLayer() {
    return std::make_shared<ClassLayer>();
}

}  // namespace verdure
