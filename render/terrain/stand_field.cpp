#include "render/terrain/stand_field.hpp"

#include <array>

#include "render/core/cache.hpp"
#include "render/core/cell_memo.hpp"
#include "render/core/hash.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/terrain/land_layer.hpp"
#include "render/terrain/relief.hpp"

namespace verdure {
namespace {

Grid<float> coverOn(const Scene& scene, const GroundLattice& ground) {
    Grid<float> cover(ground.heights.size());
    cover.values() = treeCover(
        scene, {ground.points, ground.heights.values(), ground.gradients.values(), ground.spacingMetres});
    return cover;
}

/// Two normal variables mixed into a third, then made uniform so that every species gets its share.
float blendAt(float zonation, float standardHeight, float noise) {
    const float normal = zonation * standardHeight + std::sqrt(1 - square(zonation)) * noise;
    return 1 / (1 + std::exp(-1.702F * normal));
}

/// Samples a quadratic B-spline along each row at `places`, and transposes the result.
Grid<float> splinedAndTurned(const Grid<float>& values, std::span<const float> places) {
    Grid<float> turned({values.height(), places.size()});
    for (int step = 0; step < turned.height(); ++step) {
        const auto middle = static_cast<int>(std::floor(places[step] + 0.5F));
        const float f = places[step] - static_cast<float>(middle);
        const vec3 weights(0.5F * square(0.5F - f), 0.75F - f * f, 0.5F * square(0.5F + f));
        for (int y = 0; y < values.height(); ++y)
            turned.at(y, step) = glm::dot(weights, vec3(values.clamped(middle - 1, y), values.at(middle, y),
                                                        values.clamped(middle + 1, y)));
    }
    return turned;
}

/// A square of the coarse lattice on which shelter is worked out. Each of its nodes serves several quads.
struct CoarseBlock {
    static constexpr int kNodes = 16;
    Grid<float> cover;
    size_t bytes() const { return cover.bytes(); }
};

std::shared_ptr<const CoarseBlock> coarseBlockOf(const Scene& scene, ivec2 index) {
    static Cache<std::tuple<uint64_t, int, int>, CoarseBlock> cache("shelter_blocks");
    const dvec2 corner = dvec2(index * CoarseBlock::kNodes) * kShelterMetres;
    const Box2 box{corner, corner + (CoarseBlock::kNodes - 1) * kShelterMetres};
    return cache.get({revisionWithin(scene, box), index.x, index.y}, [&] {
        const GroundLattice coarse = sampleGround(scene, box, CoarseBlock::kNodes - 1);
        CoarseBlock block{coverOn(scene, coarse)};
        for (const auto& layer : scene.landLayers) layer->addCrowns(scene, coarse, block.cover.values());
        return block;
    });
}

Grid<float> coarseCover(const Scene& scene, ivec2 firstNode, int nodes) {
    Grid<float> cover{ivec2(nodes)};
    CellMemo<std::shared_ptr<const CoarseBlock>> blocks;
    for (int y = 0; y < nodes; ++y) {
        for (int x = 0; x < nodes; ++x) {
            const ivec2 node = firstNode + ivec2(x, y);
            const ivec2 inBlock = node & (CoarseBlock::kNodes - 1);
            const ivec2 index = (node - inBlock) / CoarseBlock::kNodes;
            cover.at(x, y) = blocks.get(index, [&] { return coarseBlockOf(scene, index); })
                                 ->cover.at(inBlock.x, inBlock.y);
        }
    }
    return cover;
}

/// Cover on a coarse lattice that all quads share, smoothed by a quadratic B-spline.
Grid<float> shelterOn(const Scene& scene, const GroundLattice& ground) {
    const std::vector<dvec2>& points = ground.points;
    const dvec2 first = glm::floor(points.front() / kShelterMetres) - 1.0;
    const dvec2 span = glm::ceil(points.back() / kShelterMetres) + 1.0 - first;
    const auto cells = static_cast<int>(std::max(span.x, span.y));
    const Grid<float> cover = coarseCover(scene, ivec2(first), cells + 1);

    // The points are a lattice too, so the spline is taken along one axis and then along the other.
    const int side = ground.heights.width();
    std::vector<float> columns(side);
    std::vector<float> rows(side);
    for (int step = 0; step < side; ++step) {
        columns[step] = static_cast<float>(points[step].x / kShelterMetres - first.x);
        rows[step] = static_cast<float>(points[step * side].y / kShelterMetres - first.y);
    }
    return splinedAndTurned(splinedAndTurned(cover, columns), rows);
}

Grid<float> blendsOn(const Scene& scene, const GroundLattice& ground) {
    const HeightStatistics land = scene.relief->statistics();
    const auto zonation = static_cast<float>(scene.flora ? 0 : scene.file.forest.zonation);
    Grid<float> blends(ground.heights.size());
    const std::vector<float> patches = noiseOn(scene, ground, standSeedOf(scene) + 16, {640, 3, 0.75F});
    std::ranges::transform(
        ground.heights.values(), patches, blends.values().begin(), [&](float height, float patch) {
            return blendAt(zonation, (height - land.mean) / std::max(land.deviation, 1.0F), patch);
        });
    return blends;
}

}  // namespace

Grid<float> StandLattice::floorShelter() const {
    Grid<float> floor = shelter;
    std::ranges::transform(cutover.values(), floor.values().begin(),
                           [](const vec4& left) { return std::max(left.x, gpu::kShelterOfLitter * left.w); });
    return floor;
}

StandLattice sampleStands(const Scene& scene, const GroundLattice& ground) {
    const Grid<float> cover = coverOn(scene, ground);
    const auto treeLineMetres = static_cast<float>(scene.file.forest.treeLineMetres.value_or(1e5));
    StandLattice stands{.cover = cover,
                        .shelter = cover,
                        .vigour = Grid<float>(cover.size(), 1),
                        .blend = blendsOn(scene, ground),
                        .generated = cover,
                        .usualMetres = std::vector(ground.points.size(), meanStandHeightMetres(scene)),
                        .treeLinesMetres = std::vector(ground.points.size(), treeLineMetres),
                        .blendWidths = std::vector(ground.points.size(), 1.0F)};
    if (resolvesShelter(ground)) stands.shelter = shelterOn(scene, ground);
    for (const auto& layer : scene.landLayers) layer->shapeStands(scene, ground, stands);
    return stands;
}

uint32_t standSeedOf(const Scene& scene) {
    return hashOf(scene.file.seed, 0x57a2d);
}

float meanStandHeightMetres(const Scene& scene) {
    if (scene.flora) return scene.canopyMix.heightMetres;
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
