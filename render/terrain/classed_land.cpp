#include "render/terrain/classed_land.hpp"

#include <utility>

#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/planet_field.hpp"

namespace verdure {

std::vector<ClassTraits> classTraitsAt(const Scene& scene, std::span<const dvec2> points,
                                       double spacingMetres) {
    if (scene.planet) {
        const ClassField& classes = scene.landCover->classes;
        return throughLattice(points, spacingMetres, planetLatticeUnits(*scene.classes),
                              std::bind_front(&ClassField::traitsAt, &classes),
                              std::mem_fn(&ClassTraits::add));
    }
    const dvec2 size = scene.boundsGround.size();
    const double fadeMetres = 0.08 * std::min(size.x, size.y);
    const std::vector<float> outside = metresOutsideClasses(scene, points, spacingMetres);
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
        traits[index].add(whole, 1 - glm::smoothstep(end - 0.15F, end + 0.15F,
                                                     outside[index] / static_cast<float>(fadeMetres)));
    }
    return traits;
}

}  // namespace verdure
