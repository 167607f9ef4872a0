#include "render/bake/silhouette.hpp"

namespace verdure {
namespace {

/// The line, by its insets at the bottom and the top, that cuts the most from one side and nothing that is
/// hit.
vec2 deepestCut(const Hits& hits, bool fromRight) {
    std::vector<float> clear(hits.size().y);
    for (int y = 0; y < hits.size().y; ++y) {
        int x = 0;
        while (x < hits.size().x && !hits.meets(fromRight ? hits.size().x - 1 - x : x, y)) ++x;
        clear[y] = static_cast<float>(x) / static_cast<float>(hits.size().x);
    }
    constexpr int kSteps = 64;
    constexpr float kMiddle = 0.5F;  // So that the two sides cannot cross.
    vec2 best(0);
    for (int step = 0; step <= kSteps; ++step) {
        vec2 cut(kMiddle * static_cast<float>(step) / kSteps, kMiddle);
        for (int y = 0; y < hits.size().y; ++y) {
            const float rise = (static_cast<float>(y) + 0.5F) / static_cast<float>(hits.size().y);
            cut.y = std::min(cut.y, cut.x + (clear[y] - cut.x) / rise);
        }
        if (cut.y >= 0 && cut.x + cut.y > best.x + best.y) best = cut;
    }
    return best;
}

/// Whether the outline is nearly as wide just below its top as it ever gets.
bool isBlunt(const Hits& hits) {
    constexpr float kLeastWidthShare = 0.55F;
    std::vector<int> widths(hits.size().y);
    for (int y = 0; y < hits.size().y; ++y) {
        for (int x = 0; x < hits.size().x; ++x) widths[y] += hits.meets(x, y) ? 1 : 0;
    }
    return static_cast<float>(widths[widths.size() * 85 / 100]) >
           kLeastWidthShare * static_cast<float>(std::ranges::max(widths));
}

}  // namespace

Silhouette silhouetteOf(const Hits& hits) {
    dvec4 sums(1e-9, 0, 0, 0);
    for (int y = 0; y < hits.size().y; ++y) {
        for (int x = 0; x < hits.size().x; ++x) {
            const dvec2 at = (dvec2(x, y) + 0.5) / dvec2(hits.size());
            if (hits.meets(x, y)) sums += dvec4(1, at, square(at.y));
        }
    }
    const auto area = static_cast<float>(sums.x / static_cast<double>(hits.triangle.values().size()));
    const vec4 means = sums / sums.x;
    // The splat has the area, centroid and vertical spread; a triangle's deviation is its height over √18.
    // That of a blunt crown stands on its point, or the tree would read as a conifer.
    const float height =
        (isBlunt(hits) ? -1.0F : 1.0F) * std::sqrt(18 * std::max(means.w - square(means.z), 1e-4F));
    const vec2 left = deepestCut(hits, false);
    const vec2 right = deepestCut(hits, true);
    return {area, {means.y, means.z - height / 3, area / height, height}, {left.x, right.x, left.y, right.y}};
}

}  // namespace verdure
