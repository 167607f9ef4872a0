#include "render/plants/bedding.hpp"

#include <algorithm>

#include "render/species/recipe.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

/// Loose stones roll off anything steeper than about 42°.
constexpr float kSteepestRubbleGradient = 0.9F;
/// The ground under a patch of rubble is felt at these points, in diameters from its middle.
constexpr std::array<dvec2, 4> kFeelers{{{0.35, 0}, {-0.35, 0}, {0, 0.35}, {0, -0.35}}};

Habit habitOf(const Scene& scene, const SitedPlant& sited) {
    return scene.species[sited.plant.species].recipe->habit;
}

/// A block stands upright, so on a slope it sinks until its lower side meets the ground.
void sinkBlock(Plant& block) {
    const float cosine = block.groundNormal.z;
    block.elevationMetres -= 0.4F * block.size.crownDiameterMetres * (1 - square(cosine)) / cosine;
}

/// A patch is flat, so it takes the slope across its own width, and sinks to the lowest ground under it.
/// Returns false if the ground is too steep or too bumpy to hold it.
bool layRubble(const Scene& scene, Plant& patch, vec4 heightsMetres) {
    const float runMetres = 2 * static_cast<float>(kFeelers[0].x) * patch.size.crownDiameterMetres;
    std::array gradient{vec2(heightsMetres.x - heightsMetres.y, heightsMetres.z - heightsMetres.w) /
                        runMetres};
    scene.ground->levelGradients(std::array{patch.ground}, gradient);
    const auto [lowest, highest] =
        std::minmax({patch.elevationMetres, (heightsMetres.x + heightsMetres.y) / 2,
                     (heightsMetres.z + heightsMetres.w) / 2});
    patch.groundNormal = normalFromGradient(gradient[0]);
    patch.elevationMetres = lowest;
    return glm::length(gradient[0]) < kSteepestRubbleGradient &&
           highest - lowest < 0.6F * patch.size.heightMetres;
}

}  // namespace

void bedIntoGround(const Scene& scene, std::vector<SitedPlant>& plants) {
    const auto firstPatch = std::stable_partition(plants.begin(), plants.end(), [&](const SitedPlant& sited) {
        return habitOf(scene, sited) != Habit::Rubble;
    });
    std::vector<SitedPlant> patches(firstPatch, plants.end());
    plants.erase(firstPatch, plants.end());
    for (SitedPlant& sited : plants) {
        if (habitOf(scene, sited) == Habit::Rock) sinkBlock(sited.plant);
    }
    if (patches.empty()) return;

    std::vector<dvec2> points;
    for (const SitedPlant& patch : patches) {
        for (const dvec2 feeler : kFeelers)
            points.push_back(patch.plant.ground + feeler * double{patch.plant.size.crownDiameterMetres});
    }
    const std::vector<float> heights = groundHeights(scene, points, 0);
    for (size_t index = 0; index < patches.size(); ++index) {
        const float* under = &heights[kFeelers.size() * index];
        if (layRubble(scene, patches[index].plant, {under[0], under[1], under[2], under[3]}))
            plants.push_back(patches[index]);
    }
}

}  // namespace verdure
