#include "render/bake/openness.hpp"

#include "render/core/lanes.hpp"

namespace verdure {
namespace {

/// What each view's answer adds to the fit.
std::array<vec4, gpu::kViews> fitWeights(const ViewLayout& layout) {
    const auto basis = [](const ViewFrame& view) { return vec4(view.axes[2] - vec3(0, 0, 0.5F), 1); };
    mat4 normalMatrix(0);
    for (const ViewFrame& view : layout.views) normalMatrix += glm::outerProduct(basis(view), basis(view));
    const mat4 inverse = glm::inverse(normalMatrix);
    std::array<vec4, gpu::kViews> weights{};
    std::transform(layout.views.begin(), layout.views.end(), weights.begin(),
                   [&](const ViewFrame& view) { return inverse * basis(view); });
    return weights;
}

float shareSeen(const Grid<float>& nearness, vec3 projected, float slackMetres) {
    const ivec2 sample(vec2(projected) * float{kSamplesPerTexel} - 0.5F);
    const ivec2 at = glm::clamp(sample, ivec2(0), nearness.size() - 2);
    const Floats round{nearness.at(at.x, at.y), nearness.at(at.x + 1, at.y), nearness.at(at.x, at.y + 1),
                       nearness.at(at.x + 1, at.y + 1)};
    const Ints seen = round <= projected.z + slackMetres;
    return -0.25F * static_cast<float>(seen[0] + seen[1] + seen[2] + seen[3]);
}

/// The point to look for in each view, and how far behind what the view meets it may lie.
vec4 probeOf(const PlantVertex& vertex, PartShape shape, float texelMetres) {
    // A card's corners lie outside its leaves. A stem's far side is darkened by its normal already.
    const bool card = shape == PartShape::Cards;
    const vec3 point = vertex.anchor + vertex.offset * (card ? 0.6F : 1);
    return {vec2(point), std::max(point.z, 0.0F), texelMetres + (card ? 0 : 3 * glm::length(vertex.offset))};
}

}  // namespace

Openness measureOpenness(const PlantModel& model, const ViewLayout& layout,
                         const std::vector<Hits>& hitsByView) {
    const std::array<vec4, gpu::kViews> weights = fitWeights(layout);
    Openness openness;
    for (const PlantPart& part : model.parts) {
        std::vector<vec4> probes;
        for (const PlantVertex& vertex : part.vertices)
            probes.push_back(probeOf(vertex, part.shape, 1 / layout.texelsPerMetre));
        std::vector<vec4>& fits = openness.emplace_back(probes.size(), vec4(0));
        for (int view = 0; view < gpu::kViews; ++view) {
            for (size_t index = 0; index < fits.size(); ++index) {
                const vec3 projected = layout.project(layout.views[view], probes[index]);
                fits[index] +=
                    weights[view] * shareSeen(hitsByView[view].nearness, projected, probes[index].w);
            }
        }
    }
    return openness;
}

}  // namespace verdure
