#include "render/frame/mesh_choice.hpp"

#include <map>

#include "render/plants/pattern.hpp"

namespace verdure {
namespace {

/// Past this many, the smallest stay cards.
constexpr size_t kMaxMeshes = 6000;
/// Each plant changes level at a size of its own, within this ratio of the rule, so that no ring shows.
constexpr double kSizeJitter = 0.18;
/// A placed plant is what its picture is about, and there are few of them.
constexpr double kPlacedPlantBoost = 4;
/// A card cannot stand in for a log, or for anything else this many times as long as it is high.
constexpr float kLeastLyingRatio = 4;
/// Leaves cannot shade each other in a map with coarser texels than this; baked openness does it better.
constexpr double kCoarsestMeshCasterTexelMetres = 0.25;

struct Candidate {
    uint32_t instance;
    ModelId model;
    double sizePixels;
    int level;
    int casterLevel;
    bool seen;
    std::bitset<gpu::kMaxCascades> cascades;  ///< Those it casts into as a mesh.
};

class Chooser {
public:
    Chooser(const PlantViewers& viewers, const PlantRules& rules) : viewers_(viewers), rules_(rules) {}

    void consider(const PlantQuad& quad, uint32_t first) {
        const double boost = quad.layer == PlantLayer::Placed ? kPlacedPlantBoost : 1;
        const double largest = boost * (1 + kSizeJitter) * quad.tile->largestMetres *
                               viewers_.frustum.mostPixelsPerMetre(quad.bounds);
        if (pagesOf(quad) == 0 || (levelFor(largest) == kMeshLevels && quad.layer != PlantLayer::Undergrowth))
            return;
        const size_t count = quad.cascades.any() ? quad.tile->plants.size() : quad.seen;
        for (uint32_t index = 0; index < count; ++index) considerPlant(quad, index, first + index, boost);
    }

    std::vector<Candidate> largestFirst() && {
        std::stable_sort(candidates_.begin(), candidates_.end(),
                         [](const Candidate& a, const Candidate& b) { return a.sizePixels > b.sizePixels; });
        candidates_.resize(std::min(candidates_.size(), kMaxMeshes));
        return std::move(candidates_);
    }

private:
    int levelFor(double sizePixels) const {
        const auto& sizes = rules_.detail.meshPixels;
        return static_cast<int>(
            std::count_if(sizes.begin(), sizes.end(), [&](float least) { return sizePixels < least; }));
    }

    void considerPlant(const PlantQuad& quad, uint32_t index, uint32_t instance, double boost) {
        const gpu::PackedPlant& plant = quad.tile->plants[index];
        const PlantExtent extent = extentOf(plant);
        const dvec3 foot = quad.patch.worldAt(vec2(extent.foot) / kPlantQuadMetres, extent.foot.z);
        const double reach = reachMetres(extent.heightMetres, extent.crownMetres);
        const Box3 box{foot - dvec3(reach, reach, 1), foot + dvec3(reach, reach, 1.05 * extent.heightMetres)};

        const double jitter = 1 + kSizeJitter * (2 * unitFloat(hashOf(plant.traits, 1)) - 1);
        const dvec3 nearestOnTrunk =
            Box3{foot, foot + dvec3(0, 0, extent.heightMetres)}.nearest(viewers_.frustum.camera().eye);
        const double size = boost * jitter * std::max(extent.heightMetres, extent.crownMetres) *
                            viewers_.frustum.pixelsPerMetreAt(nearestOnTrunk);
        const bool lies = extent.crownMetres > kLeastLyingRatio * extent.heightMetres;
        const int level = std::min(levelFor(size), lies ? kMeshLevels - 1 : kMeshLevels);
        if (level == kMeshLevels) return;

        const bool placed = quad.layer == PlantLayer::Placed;
        const Candidate candidate{
            instance,
            rules_.models.idOf(plant),
            size,
            level,
            placed ? level : std::min(level + 1, kMeshLevels - 1),
            index < quad.seen && viewers_.frustum.sees(box),
            lies || level <= rules_.detail.lastMeshCasterLevel ? cascadesShadedBy(box) : 0};
        if (candidate.seen || candidate.cascades.any()) candidates_.push_back(candidate);
    }

    /// None, unless one of them is fine enough to show leaves.
    std::bitset<gpu::kMaxCascades> cascadesShadedBy(const Box3& box) const {
        const Box3 caster = viewers_.sunSpace.boundsOf(box);
        std::bitset<gpu::kMaxCascades> cascades;
        bool fine = false;
        for (size_t index = 0; index < viewers_.regions.size(); ++index) {
            cascades[index] = viewers_.regions[index].isShadedBy(caster);
            fine = fine || (cascades[index] &&
                            viewers_.cascades[index].texelMetres() <= kCoarsestMeshCasterTexelMetres);
        }
        return fine ? cascades : 0;
    }

    const PlantViewers& viewers_;
    const PlantRules& rules_;
    std::vector<Candidate> candidates_;
};

class Batcher {
public:
    void add(const Candidate& candidate, int level) {
        instances_[{level, candidate.model}].push_back(candidate.instance);
    }

    /// Finest, and so nearest, first.
    std::vector<MeshBatch> batches() && {
        std::vector<MeshBatch> batches;
        batches.reserve(instances_.size());
        for (auto& [key, instances] : instances_)
            batches.push_back({key.second, key.first, std::move(instances)});
        return batches;
    }

private:
    std::map<std::pair<int, ModelId>, std::vector<uint32_t>> instances_;
};

void mark(uvec2& bits, uint32_t instance) {
    bits[static_cast<int>(instance / 32 % 2)] |= 1U << instance % 32;
}

}  // namespace

void chooseMeshes(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                  const PlantViewers& viewers, const PlantRules& rules, PlantPlan& plan) {
    Chooser chooser(viewers, rules);
    for (size_t index = 0; index < quads.size(); ++index) chooser.consider(quads[index], firsts[index]);

    Batcher seen;
    std::vector<Batcher> casters(plan.casters.size());
    for (const Candidate& candidate : std::move(chooser).largestFirst()) {
        gpu::PlantPage& page = plan.pages[candidate.instance / gpu::kPagePlants];
        mark(page.meshBits, candidate.instance);
        if (candidate.seen) seen.add(candidate, candidate.level);
        if (candidate.cascades.any()) mark(page.meshCasterBits, candidate.instance);
        for (size_t index = 0; index < casters.size(); ++index) {
            const bool coarse = viewers.cascades[index].texelMetres() > kCoarsestMeshCasterTexelMetres;
            if (candidate.cascades[index])
                casters[index].add(candidate, coarse ? kMeshLevels - 1 : candidate.casterLevel);
        }
    }
    plan.seen.meshes = std::move(seen).batches();
    for (size_t index = 0; index < casters.size(); ++index)
        plan.casters[index].meshes = std::move(casters[index]).batches();
}

}  // namespace verdure
