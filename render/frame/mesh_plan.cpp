#include "render/frame/mesh_plan.hpp"

#include <glm/packing.hpp>
#include <numeric>

#include "render/frame/species_flags.hpp"

namespace verdure {
namespace {

static_assert(gpu::kMeshLevels == kMeshLevels);

/// The most that the size of one of a quad's plants can be, with the boost that gpu::isMesh gives it.
float largestBoostedMetres(const PlantQuad& quad) {
    const float largest = quad.tile->largestMetres;
    if (quad.layer != PlantLayer::Forest) return gpu::kStoneBoost * largest;
    return std::max(gpu::kRoundPlantBoost * largest,
                    gpu::kLowPlantBoost * std::sqrt(std::min(largest, gpu::kLowPlantMetres) * largest));
}

/// Logs, which lie among the undergrowth, are meshes at any size.
bool mayHoldMeshes(const PlantQuad& quad, const Frustum& frustum, const Detail& detail) {
    const double boost = quad.layer == PlantLayer::Placed ? gpu::kPlacedPlantBoost : 1;
    const double largestPixels =
        boost * (1 + gpu::kSizeJitter) * largestBoostedMetres(quad) * frustum.mostPixelsPerMetre(quad.bounds);
    return largestPixels >= detail.meshPixels.back() || quad.layer == PlantLayer::Undergrowth;
}

/// How many of a quad's plants may be meshes. Undergrowth that is too small to see does not cast as one.
size_t candidatesIn(const PlantQuad& quad, const Frustum& frustum, bool mayCast) {
    if (!mayCast) return quad.seen;
    return isUndergrowth(quad.layer) ? countLargeEnough(*quad.tile, frustum.mostPixelsPerMetre(quad.bounds))
                                     : quad.tile->plants.size();
}

void addPages(const PlantQuad& quad, uint32_t firstPage, size_t count, bool mayCast, MeshPlan& plan) {
    for (size_t done = 0; done < count; done += gpu::kPagePlants) {
        const auto inPage = [&](size_t all) {
            return static_cast<uint32_t>(std::clamp(all, done, done + gpu::kPagePlants) - done);
        };
        plan.candidates.push_back({firstPage++, inPage(count), inPage(quad.seen), mayCast ? 1U : 0U});
    }
}

/// Counts the plants that the device will choose, by the rules of choose_meshes.comp.
class MeshCensus {
public:
    MeshCensus(const PlantViewers& viewers, const PlantRules& rules, const Box3& finelyShadowed)
        : viewers_(viewers),
          detail_(rules.detail),
          species_(rules.species),
          finelyShadowed_(finelyShadowed) {}

    void add(const PlantQuad& quad, size_t count, bool mayCast) {
        const double mostPixelsPerMetre = viewers_.frustum.mostPixelsPerMetre(quad.bounds);
        for (size_t index = 0; index < count; ++index) {
            const gpu::PackedPlant& plant = quad.tile->plants[index];
            if (isMesh(plant, mostPixelsPerMetre)) addPlant(plant, quad.patch, index < quad.seen, mayCast);
        }
    }

    void finish(MeshPlan& plan) {
        std::partial_sum(plantsBySize_.begin(), plantsBySize_.end(), plantsBySize_.begin());
        plan.sizeClassesThatFit = std::ranges::upper_bound(plantsBySize_, plan.limit) - plantsBySize_.begin();
        plan.sizeClassesThatFit = std::min<size_t>(plan.sizeClassesThatFit, classesWithRoomForMaterials());
        plan.sizeClassOfVariant = std::move(sizeClassOfVariant_);
    }

private:
    /// A sample can name only so many materials. Where more species are near, the smallest plants stay cards.
    uint32_t classesWithRoomForMaterials() const {
        constexpr size_t kMostGeneratedMaterials = 3;
        std::multimap<uint32_t, uint16_t> largestFirst;
        for (const auto& [variant, sizeClass] : sizeClassOfVariant_)
            largestFirst.emplace(sizeClass, variant.species);
        std::set<uint16_t> counted;
        size_t materials = 0;
        for (const auto& [sizeClass, index] : largestFirst) {
            if (!counted.insert(index).second) continue;
            const std::optional<ImportedPlant>& imported = species_[index].recipe->imported;
            materials += imported ? imported->materials.size() : kMostGeneratedMaterials;
            if (materials > size_t{1} << gpu::kMaterialBits) return sizeClass;
        }
        return gpu::kSizeClasses;
    }

    bool isMesh(const gpu::PackedPlant& plant, double pixelsPerMetre) const {
        const vec2 size = glm::unpackHalf2x16(plant.heightAndCrown);
        return gpu::isMesh(static_cast<float>(gpu::sizeForLevelMetres(plant, size) * pixelsPerMetre),
                           detail_.meshPixels.back(), size,
                           flagsOf(species_[gpu::speciesOfKind(plant.kind)]));
    }

    void addPlant(const gpu::PackedPlant& plant, const SurfacePatch& patch, bool maySee, bool mayCast) {
        const vec2 size = glm::unpackHalf2x16(plant.heightAndCrown);
        const dvec3 foot = patch.worldAt(glm::unpackUnorm2x16(plant.position), plant.elevationMetres);
        const vec2 lean = gpu::kMaxLean * vec2(glm::unpackSnorm4x8(plant.leanAndGround));
        const dvec3 trunk = patch.frame() * dvec3(size.x * vec3(lean, 1));
        const dvec3 nearest = foot + trunk * saturate(glm::dot(viewers_.frustum.camera().eye - foot, trunk) /
                                                      std::max(glm::dot(trunk, trunk), 1e-9));
        const double pixelsPerMetre = viewers_.frustum.pixelsPerMetreAt(nearest);
        if (!isMesh(plant, pixelsPerMetre)) return;
        const auto pixels = static_cast<float>(gpu::sizeForLevelMetres(plant, size) * pixelsPerMetre);
        const Camera& camera = viewers_.frustum.camera();
        const bool eyeIsHigher =
            camera.orthographic || glm::dot(trunk, camera.eye - (foot + 0.5 * trunk)) > 0;
        const bool castsAsMesh = gpu::castsAsMesh(plant, size, pixels, detail_.meshCasterPixels, eyeIsHigher);

        const Capsule capsule{foot, foot + trunk, gpu::plantReachMetres(size.x, size.y)};
        const bool seen = maySee && viewers_.frustum.sees(capsule);
        if (!seen && !(mayCast && castsAsMesh && casts(capsule))) return;
        const uint32_t sizeClass = gpu::sizeClassOf(pixels);
        ++plantsBySize_[sizeClass];
        const Variant variant{static_cast<uint16_t>(gpu::speciesOfKind(plant.kind)),
                              static_cast<uint16_t>(gpu::variantOfKind(plant.kind))};
        uint32_t& largest = sizeClassOfVariant_.try_emplace(variant, sizeClass).first->second;
        largest = std::min(largest, sizeClass);
    }

    bool casts(const Capsule& capsule) const {
        Box2 caster;
        for (const dvec3& end : {capsule.foot, capsule.top})
            caster.add(dvec2(viewers_.sunSpace.boundsOf({end, end}).min));
        return caster.grown(capsule.radiusMetres).overlaps({finelyShadowed_.min, finelyShadowed_.max});
    }

    const PlantViewers& viewers_;
    const Detail& detail_;
    std::span<const Species> species_;
    Box3 finelyShadowed_;  ///< In the sun's space.
    std::vector<size_t> plantsBySize_ = std::vector<size_t>(gpu::kSizeClasses);
    std::map<Variant, uint32_t> sizeClassOfVariant_;
};

}  // namespace

MeshPlan planMeshes(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                    const PlantViewers& viewers, const PlantRules& rules) {
    const Detail& detail = rules.detail;
    MeshPlan plan{
        .levelPixels = detail.meshPixels, .casterPixels = detail.meshCasterPixels, .limit = rules.mostMeshes};
    std::bitset<gpu::kMaxCascades> fine;
    Box3 fineBounds;
    for (size_t index = 0; index < viewers.cascades.size(); ++index) {
        const Cascade& cascade = viewers.cascades[index];
        if (!cascade.showsLeaves()) continue;
        fine.set(index);
        fineBounds.add(cascade.bounds.min);
        fineBounds.add(cascade.bounds.max);
    }
    if (fine.any())
        plan.sunFromWorld = clipFromWorld({fineBounds}, viewers.sunSpace, viewers.frustum.camera().eye);

    MeshCensus census(viewers, rules, fineBounds);
    for (size_t index = 0; index < quads.size(); ++index) {
        const PlantQuad& quad = quads[index];
        if (!mayHoldMeshes(quad, viewers.frustum, detail)) continue;
        const bool mayCast = (quad.cascades & fine).any();
        const size_t count = candidatesIn(quad, viewers.frustum, mayCast);
        addPages(quad, firsts[index] / gpu::kPagePlants, count, mayCast, plan);
        census.add(quad, count, mayCast);
    }
    census.finish(plan);
    return plan;
}

}  // namespace verdure
