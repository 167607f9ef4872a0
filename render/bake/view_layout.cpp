#include "render/bake/view_layout.hpp"

#include <numeric>

namespace verdure {
namespace {

/// Rectangles lie on multiples of this, so that no texel of any mip level straddles two views.
constexpr int kAlignment = 1 << (gpu::kAtlasMips - 1);
constexpr float kMarginTexels = 1;

std::vector<vec3> pointsAboveGround(const PlantModel& model) {
    std::vector<vec3> points;
    for (const PlantPart& part : model.parts) {
        for (const PlantVertex& vertex : part.vertices) {
            const vec3 point = positionOf(vertex);
            points.emplace_back(vec2(point), std::max(point.z, -kBakedDepthMetres));
        }
    }
    return points;
}

float meanHeightByArea(const PlantModel& model) {
    dvec2 sums(0, 1e-12);
    for (const PlantPart& part : model.parts) {
        const std::vector<uint32_t>& indices = part.levels[0].indices;
        for (size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](size_t index) {
                return positionOf(part.vertices[indices[first + index]]);
            };
            const double area = glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            sums += area * dvec2((corner(0).z + corner(1).z + corner(2).z) / 3, 1);
        }
    }
    return static_cast<float>(sums.x / sums.y);
}

/// Each view, tallest first, drops to the lowest place along the top edge of those before it.
bool pack(std::array<ViewFrame, gpu::kViews>& views) {
    std::array<int, gpu::kViews> order{};
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return views[a].texels.y > views[b].texels.y; });
    std::array<int, gpu::kAtlasTexels / kAlignment> skyline{};
    for (const int index : order) {
        ViewFrame& view = views[index];
        const int columns = view.texels.x / kAlignment;
        view.atlasCorner = {0, gpu::kAtlasTexels};
        for (int first = 0; first + columns <= std::ssize(skyline); ++first) {
            const int rest = *std::max_element(skyline.begin() + first, skyline.begin() + first + columns);
            if (rest < view.atlasCorner.y) view.atlasCorner = {first * kAlignment, rest};
        }
        const int top = view.atlasCorner.y + view.texels.y;
        if (top > gpu::kAtlasTexels) return false;
        std::fill_n(skyline.begin() + view.atlasCorner.x / kAlignment, columns, top);
    }
    return true;
}

bool fit(ViewLayout& layout, const std::array<Box2, gpu::kViews>& extents) {
    for (int index = 0; index < gpu::kViews; ++index) {
        ViewFrame& view = layout.views[index];
        const vec2 wanted = vec2(extents[index].size()) * layout.texelsPerMetre + 2 * kMarginTexels;
        view.texels = ivec2(glm::ceil(wanted / float{kAlignment})) * kAlignment;
        view.cornerMetres = vec2(extents[index].centre()) - vec2(view.texels) / (2 * layout.texelsPerMetre);
    }
    return pack(layout.views);
}

}  // namespace

mat3 viewAxes(int row, int column) {
    const float elevation = glm::radians(gpu::rowElevationDegrees(static_cast<float>(row)));
    const float azimuth = 2 * kPiF * gpu::viewAzimuthTurns(row, static_cast<float>(column));
    const vec3 toViewer(std::cos(elevation) * vec2(std::cos(azimuth), std::sin(azimuth)),
                        std::sin(elevation));
    const vec3 right(-std::sin(azimuth), std::cos(azimuth), 0);
    return {right, glm::cross(toViewer, right), toViewer};
}

ViewLayout layOutViews(const PlantModel& model) {
    ViewLayout layout{.centre = {0, 0, meanHeightByArea(model)}};
    const std::vector<vec3> points = pointsAboveGround(model);
    std::array<Box2, gpu::kViews> extents;
    for (int row = 0; row < gpu::kViewRows; ++row) {
        for (int column = 0; column < gpu::viewsInRow(row); ++column) {
            const int index = gpu::firstViewOfRow(row) + column;
            layout.views[index].axes = viewAxes(row, column);
            for (const vec3& point : points)
                extents[index].add(vec2((point - layout.centre) * layout.views[index].axes));
        }
    }
    const dvec2 fromAbove = extents.back().size();
    layout.radiusMetres = static_cast<float>(std::max((fromAbove.x + fromAbove.y) / 4, 1e-3));
    layout.texelsPerMetre = gpu::kAtlasTexels / std::max(model.size.heightMetres, layout.radiusMetres);
    while (!fit(layout, extents)) layout.texelsPerMetre *= 0.98F;
    return layout;
}

}  // namespace verdure
