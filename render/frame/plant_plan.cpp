#include "render/frame/plant_plan.hpp"

#include <numeric>

#include "render/frame/mesh_plan.hpp"

namespace verdure {
namespace {

/// A caster is a splat once its crown spans fewer texels than this.
constexpr double kSplatCrownTexels = 2.7;

/// Only the forest has splats.
float splatsPixelsPerMetre(PlantLayer layer, const PlantRules& rules) {
    return layer == PlantLayer::Forest ? static_cast<float>(rules.detail.splatCrownPixels / rules.crownMetres)
                                       : 0;
}

gpu::PlantPage pageOf(const PlantQuad& quad, const dvec3& eye, const PlantRules& rules) {
    const Quad& own = quad.tile->key.quad;
    return {
        .origin = quad.patch.origin - eye,
        .du = quad.patch.du,
        .splatsPixelsPerMetre = splatsPixelsPerMetre(quad.layer, rules),
        .dv = quad.patch.dv,
        .inHost = dvec3(own.origin() - quad.hostQuad.origin(), own.sizeMetres()) / quad.hostQuad.sizeMetres(),
        .host = static_cast<uint32_t>(quad.host)};
}

/// Returns each quad's first instance.
std::vector<uint32_t> layOutPages(std::span<const PlantQuad> quads, const dvec3& eye, const PlantRules& rules,
                                  PlantPlan& plan) {
    std::vector<uint32_t> firsts;
    for (const PlantQuad& quad : quads) {
        firsts.push_back(static_cast<uint32_t>(plan.pages.size() * gpu::kPagePlants));
        for (size_t part = 0; part < pagesOf(quad); ++part) {
            plan.pages.push_back(pageOf(quad, eye, rules));
            plan.sources.push_back({quad.tile, static_cast<int>(part), quad.layer});
        }
        if (pagesOf(quad) > 0) plan.variants.insert(quad.tile->variants.begin(), quad.tile->variants.end());
    }
    return firsts;
}

template <typename Distance>
std::vector<size_t> nearestFirst(std::span<const PlantQuad> quads, Distance distanceOf) {
    std::vector<double> distances(quads.size());
    std::transform(quads.begin(), quads.end(), distances.begin(), distanceOf);
    std::vector<size_t> order(quads.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t a, size_t b) { return distances[a] < distances[b]; });
    return order;
}

/// The device chooses each plant's level, so a quad is listed for every level that any part of it may take.
void addSeenRuns(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                 const Frustum& frustum, const PlantRules& rules, PlantDraws& draws) {
    for (const size_t index :
         nearestFirst(quads, [&](const PlantQuad& quad) { return frustum.depthsOf(quad.bounds).low; })) {
        const PlantQuad& quad = quads[index];
        if (quad.seen == 0) continue;
        const auto shareAsCards = [&](double pixelsPerMetre) {
            return gpu::shareAsCards(static_cast<float>(pixelsPerMetre),
                                     splatsPixelsPerMetre(quad.layer, rules));
        };
        const PlantRun run{firsts[index], static_cast<uint32_t>(quad.seen)};
        if (shareAsCards(frustum.mostPixelsPerMetre(quad.bounds)) > 0) draws.cards.push_back(run);
        if (shareAsCards(frustum.leastPixelsPerMetre(quad.bounds)) < 1) draws.splats.push_back(run);
    }
}

void addCasterRuns(std::span<const PlantQuad> quads, const std::vector<uint32_t>& firsts,
                   const PlantViewers& viewers, double crownMetres, std::vector<PlantDraws>& casters) {
    for (const size_t index : nearestFirst(quads, [&](const PlantQuad& quad) {
             return -glm::dot(quad.bounds.centre(), viewers.sunSpace.axes()[2]);
         })) {
        const PlantQuad& quad = quads[index];
        for (size_t cascade = 0; cascade < casters.size(); ++cascade) {
            if (!quad.cascades[cascade] || quad.tile->plants.empty()) continue;
            const bool tiny = quad.layer == PlantLayer::Forest &&
                              crownMetres < kSplatCrownTexels * viewers.cascades[cascade].texelMetres();
            const size_t count =
                isUndergrowth(quad.layer)
                    ? countLargeEnough(*quad.tile, 1 / viewers.cascades[cascade].texelMetres())
                    : quad.tile->plants.size();
            if (count == 0) continue;
            (tiny ? casters[cascade].splats : casters[cascade].cards)
                .push_back({firsts[index], static_cast<uint32_t>(count)});
        }
    }
}

}  // namespace

size_t plantsIn(const std::vector<PlantRun>& runs) {
    return std::transform_reduce(runs.begin(), runs.end(), size_t{0}, std::plus{},
                                 std::mem_fn(&PlantRun::count));
}

size_t pagesOf(const PlantQuad& quad) {
    const size_t plants = quad.cascades.any() ? quad.tile->plants.size() : quad.seen;
    return (plants + gpu::kPagePlants - 1) / gpu::kPagePlants;
}

PlantPlan planPlants(std::span<const PlantQuad> quads, const PlantViewers& viewers, const PlantRules& rules) {
    PlantPlan plan{.casters = std::vector<PlantDraws>(viewers.cascades.size())};
    const std::vector<uint32_t> firsts = layOutPages(quads, viewers.frustum.camera().eye, rules, plan);
    addSeenRuns(quads, firsts, viewers.frustum, rules, plan.seen);
    addCasterRuns(quads, firsts, viewers, rules.crownMetres, plan.casters);
    plan.meshes = planMeshes(quads, firsts, viewers, rules);
    return plan;
}

}  // namespace verdure
