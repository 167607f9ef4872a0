#include "render/terrain/stand_field.hpp"

#include <array>

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/terrain/classed_land.hpp"
#include "render/terrain/cover_field.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/inventory_field.hpp"
#include "render/terrain/land_noise.hpp"
#include "render/terrain/planet_field.hpp"

namespace verdure {
namespace {

constexpr double kShelterMetres = 16;

Grid<float> coverOn(const Scene& scene, const GroundLattice& ground) {
    Grid<float> cover(ground.heights.size());
    cover.values() = treeCover(
        scene, {ground.points, ground.heights.values(), ground.gradients.values(), ground.spacingMetres});
    return cover;
}

/// Stands differ in age, and trees are shorter where they are few and towards the tree line.
float vigourAt(float belowTreeLine, float shelter, float noise) {
    const float stunting = glm::mix(0.4F, 1.0F, glm::smoothstep(-60.0F, 380.0F, belowTreeLine));
    const float crowding = glm::mix(0.72F, 1.0F, glm::smoothstep(0.05F, 0.55F, shelter));
    return glm::clamp(stunting * crowding * (1 + 0.16F * noise), 0.2F, kMaxVigour);
}

/// Two normal variables mixed into a third, then made uniform so that every species gets its share.
float blendAt(float zonation, float standardHeight, float noise) {
    const float normal = zonation * standardHeight + std::sqrt(1 - square(zonation)) * noise;
    return 1 / (1 + std::exp(-1.702F * normal));
}

/// Cover on a coarse lattice that all quads share, smoothed by a quadratic B-spline.
std::vector<float> shelterAt(const Scene& scene, const std::vector<dvec2>& points) {
    const dvec2 first = glm::floor(points.front() / kShelterMetres) - 1.0;
    const dvec2 span = glm::ceil(points.back() / kShelterMetres) + 1.0 - first;
    const auto cells = static_cast<int>(std::max(span.x, span.y));
    const GroundLattice coarse =
        sampleGround(scene, {first * kShelterMetres, (first + 1.0 * cells) * kShelterMetres}, cells);
    Grid<float> cover = coverOn(scene, coarse);
    if (scene.inventory) addListedCover(scene, coarse, cover);

    std::vector<float> shelter(points.size());
    std::transform(points.begin(), points.end(), shelter.begin(), [&](dvec2 point) {
        const vec2 cell = point / kShelterMetres - first;
        const ivec2 middle(cell + 0.5F);
        const vec2 f = cell - vec2(middle);
        const std::array<vec2, 3> weights{0.5F * square(0.5F - f), 0.75F - f * f, 0.5F * square(0.5F + f)};
        float sum = 0;
        for (int y = 0; y < 3; ++y) {
            for (int x = 0; x < 3; ++x)
                sum += weights[x].x * weights[y].y * cover.clamped(middle.x + x - 1, middle.y + y - 1);
        }
        return sum;
    });
    return shelter;
}

/// Narrows each blend to the range of its class's trees.
void blendByClass(const Scene& scene, const GroundLattice& ground, std::span<const Region> regions,
                  std::span<float> blends) {
    constexpr float kTrace = 1e-4F;  // Of unclassed trees, which decide where no class has any.
    const BlendRange unclassed = scene.landCover->trees.unclassed;
    const std::vector<ClassTraits> traits = classTraitsAt(scene, ground.points, ground.spacingMetres);
    for (size_t index = 0; index < blends.size(); ++index) {
        const ClassTraits& classes = traits[index];
        const float others = kTrace + 0.5F * classes.unclassed();
        const float centre = classes.blendCentre + others * unclassed.centre;
        const float width = classes.blendWidth + others * unclassed.width;
        blends[index] = (centre + width * (blends[index] - 0.5F)) / (classes.trees + others);
        if (!scene.planet) continue;
        blends[index] = blendInClimate(regions[index], ground.heights.values()[index], blends[index],
                                       width / (classes.trees + others));
    }
}

}  // namespace

StandLattice sampleStands(const Scene& scene, const GroundLattice& ground) {
    const ivec2 size = ground.heights.size();
    StandLattice stands{coverOn(scene, ground), Grid<float>(size), Grid<float>(size), Grid<float>(size)};
    stands.generated = stands.cover;
    stands.shelter.values() =
        ground.spacingMetres < kShelterMetres ? shelterAt(scene, ground.points) : stands.cover.values();

    const Forest& forest = scene.file.forest;
    const HeightStatistics statistics = heightStatistics(scene);
    const uint32_t seed = hashOf(scene.file.seed, 0x57a2d);
    const std::vector<Region> regions =
        scene.planet ? regionsAt(scene, ground.points, ground.spacingMetres) : std::vector<Region>();
    const std::vector<float> ages =
        landNoise(scene, ground.points, seed, {420, 5, 0.82F}, ground.spacingMetres);
    const std::vector<float> patches =
        landNoise(scene, ground.points, seed + 16, {640, 3, 0.75F}, ground.spacingMetres);
    for (size_t index = 0; index < ground.points.size(); ++index) {
        const float height = ground.heights.values()[index];
        const float standardHeight = (height - statistics.mean) / std::max(statistics.deviation, 1.0F);
        const float treeLine = scene.planet ? regions[index].treeLineMetres
                                            : static_cast<float>(forest.treeLineMetres.value_or(1e5));
        stands.vigour.values()[index] =
            vigourAt(treeLine - height, stands.shelter.values()[index], ages[index]);
        stands.blend.values()[index] =
            blendAt(static_cast<float>(forest.zonation), standardHeight, patches[index]);
    }
    if (scene.landCover) blendByClass(scene, ground, regions, stands.blend.values());
    if (scene.inventory) fitStandsToInventory(scene, ground, stands);
    if (ground.spacingMetres >= kShelterMetres) {
        std::ranges::transform(stands.cover.values(), stands.shelter.values().begin(), [&](float cover) {
            return coverAroundGaps(scene, cover, ground.spacingMetres);
        });
    }
    return stands;
}

float meanStandHeightMetres(const Scene& scene) {
    const Forest& forest = scene.file.forest;
    double weighted = 0;
    double shares = 0;
    for (size_t index = 0; index < forest.species.size(); ++index) {
        weighted += forest.species[index].share * scene.species[index].standHeightMetres;
        shares += forest.species[index].share;
    }
    return shares > 0 ? static_cast<float>(forest.heightScale * weighted / shares) : 0;
}

}  // namespace verdure
