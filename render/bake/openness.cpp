#include "render/bake/openness.hpp"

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

float shareSeen(const Grid<Hit>& hits, vec3 projected, float slackMetres) {
    const ivec2 sample(vec2(projected) * float{kSamplesPerTexel} - 0.5F);
    float seen = 0;
    for (const ivec2 step : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
        if (hits.clamped(sample.x + step.x, sample.y + step.y).nearness <= projected.z + slackMetres)
            seen += 0.25F;
    }
    return seen;
}

}  // namespace

Openness measureOpenness(const PlantModel& model, const ViewLayout& layout,
                         const std::vector<Grid<Hit>>& hitsByView) {
    const std::array<vec4, gpu::kViews> weights = fitWeights(layout);
    Openness openness;
    for (const PlantPart& part : model.parts) {
        std::vector<vec4>& fits = openness.emplace_back(part.vertices.size(), vec4(0));
        // A card's corners lie outside its leaves. A stem's far side is darkened by its normal already.
        const bool card = part.shape == PartShape::Cards;
        for (int view = 0; view < gpu::kViews; ++view) {
            for (size_t index = 0; index < fits.size(); ++index) {
                const PlantVertex& vertex = part.vertices[index];
                const vec3 point = vertex.anchor + vertex.offset * (card ? 0.6F : 1);
                const float slack = 1 / layout.texelsPerMetre + (card ? 0 : 3 * glm::length(vertex.offset));
                const vec3 projected =
                    layout.project(layout.views[view], {vec2(point), std::max(point.z, 0.0F)});
                fits[index] += weights[view] * shareSeen(hitsByView[view], projected, slack);
            }
        }
    }
    return openness;
}

}  // namespace verdure
