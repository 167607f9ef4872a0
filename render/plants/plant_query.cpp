#include "render/plants/plant_query.hpp"

#include <numeric>

#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/scene/data_alone.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/present_stands.hpp"

namespace verdure {
namespace {

std::vector<Plant> plantsOnData(const Placement& placement, const Quad& quad, const Box2& box) {
    std::vector<Plant> plants;
    for (const PlantLayer layer : {PlantLayer::Forest, PlantLayer::Placed, PlantLayer::Edited}) {
        const std::vector<SitedPlant> all = placement.plantsIn(layer, quad);
        std::vector<dvec2> points(all.size());
        std::transform(all.begin(), all.end(), points.begin(),
                       [](const SitedPlant& sited) { return sited.plant.ground; });
        const std::vector<float> outside = metresOutsideData(placement.scene(), points, 0);
        for (size_t index = 0; index < all.size(); ++index) {
            const Plant& plant = all[index].plant;
            if (plant.listed ? box.contains(placement.scene().inventory->trees.all()[*plant.listed].at)
                             : outside[index] <= 0 && box.contains(plant.ground))
                plants.push_back(plant);
        }
    }
    return plants;
}

double listedIn(const Scene& scene, const Box2& box) {
    if (!scene.inventory) return 0;
    const auto inBox = [&](const ListedTree& tree) { return box.contains(tree.at); };
    return static_cast<double>(std::ranges::count_if(scene.inventory->trees.all(), inBox));
}

struct Total {
    double estimate = 0;
    double variance = 0;
};

/// From a stratified sample of `taken` out of each block's `size` quads (Cochran 1977, section 5.4). `sums`
/// has each block's counts and their squares, summed.
Total totalOf(std::span<const dvec2> sums, double taken, double size) {
    Total total;
    for (const dvec2 block : sums) {
        total.estimate += size * block.x / taken;
        total.variance += size * (size - taken) / taken * (block.y - square(block.x) / taken) / (taken - 1);
    }
    return total;
}

}  // namespace

void forEachPlant(const Scene& scene, uint32_t seed, const Box2& ground,
                  const std::function<bool(const Plant&)>& visit) {
    const Box2 box = ground.clippedTo(scene.boundsGround);
    if (box.empty()) return;
    const std::shared_ptr<const Scene> alone = dataAloneOf(scene);
    const Placement placement(*alone, seed);
    // A fallen tree is on the quad of its middle.
    const Box2 reach = box.grown(scene.inventory ? scene.inventory->largestMetres / 2 : 0);
    const Quad first = Quad::containing(reach.min, kPlantLevel);
    const Quad last = Quad::containing(reach.max, kPlantLevel);
    std::vector<std::vector<Plant>> row(last.x - first.x + 1);
    for (int y = first.y; y <= last.y; ++y) {
        parallelFor(row.size(), [&](size_t column) {
            row[column] = plantsOnData(placement, {kPlantLevel, first.x + static_cast<int>(column), y}, box);
        });
        for (const std::vector<Plant>& plants : row) {
            if (!std::all_of(plants.begin(), plants.end(), visit)) return;
        }
    }
}

double estimatePlantCount(const Scene& scene, uint32_t /*seed*/, const Box2& ground) {
    const Box2 box = ground.clippedTo(scene.boundsGround);
    if (box.empty() || box.size().x * box.size().y == 0) return 0;
    constexpr int kCells = 48;
    const GroundLattice lattice = sampleGround(scene, box, kCells);
    const StandLattice stands = sampleStands(*dataAloneOf(scene), lattice);
    const std::vector<float> outside = metresOutsideData(scene, lattice.points, lattice.spacingMetres);
    const StandModel model(scene);
    double densities = 0;
    for (size_t index = 0; index < outside.size(); ++index) {
        const Stand stand = standSiteAt(lattice, stands, index).stand;
        const MappedStand* mapped =
            scene.inventory ? scene.inventory->standAt(lattice.points[index]) : nullptr;
        if (mapped != nullptr && mapped->perHectare) {
            densities += stand.cover > 0
                             ? std::min(*mapped->perHectare / 1e4F, kPatternPoints / square(kPlantQuadMetres))
                             : 0;
            continue;
        }
        if (outside[index] > 0) continue;
        for (const auto& [choice, share] : model.species().choicesIn(stand))
            densities += share * std::min(model.treesPerSquareMetre(choice, stand),
                                          kPatternPoints / square(kPlantQuadMetres));
    }
    return densities / static_cast<double>(outside.size()) * box.size().x * box.size().y *
               scene.ground->squareMetresPerUnit(box.centre()) +
           listedIn(scene, box);
}

bool surelyHoldsMore(const Scene& scene, uint32_t seed, const Box2& ground, double limit,
                     const std::function<bool(const Plant&)>& counts) {
    constexpr double kBlocks = 1024;
    constexpr double kSureErrors = 4.5;  // A wrong "true" has a chance of some millionths.
    const Box2 box = ground.clippedTo(scene.boundsGround);
    if (box.empty()) return false;
    const Quad first = Quad::containing(box.min, kPlantLevel);
    const Quad last = Quad::containing(box.max, kPlantLevel);
    const ivec2 quads(last.x - first.x + 1, last.y - first.y + 1);
    const auto side = static_cast<int>(std::ceil(std::sqrt(1.0 * quads.x * quads.y / kBlocks)));
    const int size = side * side;
    const ivec2 blocks = (quads + side - 1) / side;
    // Steps of this length scatter over a block, and meet each of its quads once.
    auto stride = static_cast<int64_t>(0.382 * size);
    while (std::gcd(stride, size) != 1) ++stride;

    const std::shared_ptr<const Scene> alone = dataAloneOf(scene);
    const Placement placement(*alone, seed);
    std::vector<dvec2> sums(static_cast<size_t>(blocks.x) * blocks.y, dvec2(0));
    for (int taken = 1; size > 1 && taken <= size; ++taken) {
        parallelFor(sums.size(), [&](size_t block) {
            const int64_t inBlock = (hashOf(0x5a3b, block) + taken * stride) % size;
            const ivec2 at =
                side * ivec2(block % blocks.x, block / blocks.x) + ivec2(inBlock % side, inBlock / side);
            if (at.x >= quads.x || at.y >= quads.y) return;
            const Quad quad{kPlantLevel, first.x + at.x, first.y + at.y};
            const auto found =
                static_cast<double>(std::ranges::count_if(plantsOnData(placement, quad, box), counts));
            sums[block] += dvec2(found, square(found));
        });
        if (taken == 1) continue;
        const Total total = totalOf(sums, taken, size);
        if (std::abs(total.estimate - limit) > kSureErrors * std::sqrt(total.variance))
            return total.estimate > limit;
    }
    return false;
}

}  // namespace verdure
