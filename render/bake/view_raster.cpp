#include "render/bake/view_raster.hpp"

#include <optional>

#include "render/core/lanes.hpp"

namespace verdure {
namespace {

/// A material's cut-out as bits, which stay in the processor's nearest cache.
class Stencil {
public:
    explicit Stencil(const Image& albedo) : words_(albedo.values().size() / 32) {
        for (size_t index = 0; index < albedo.values().size(); ++index)
            words_[index / 32] |= static_cast<uint32_t>(albedo.values()[index].a >= 128) << index % 32;
    }

    Ints covers(Floats u, Floats v) const {
        const auto wrapped = [](Floats unit) {
            return floored(unit * kMaterialTexels) & (kMaterialTexels - 1);
        };
        const Ints texel = wrapped(v) * kMaterialTexels + wrapped(u);
        const auto bit = [&](int lane) {
            return static_cast<int32_t>(words_[texel[lane] >> 5] >> (texel[lane] & 31));
        };
        return -(Ints{bit(0), bit(1), bit(2), bit(3)} & 1);
    }

private:
    std::vector<uint32_t> words_;
};

struct Corner {
    vec3 inView;  ///< Its place among the view's samples, and its nearness.
    vec3 heightAndUv;
};

struct Triangle {
    int32_t number;
    Corner first;
    Corner toSecond;
    Corner toThird;
    const Stencil* stencil;  ///< Null if it is opaque.

    /// Marks those of four samples in a row that meet it first.
    void mark(ivec2 at, Floats second, Floats third, Hits& hits) const {
        const auto blend = [&](vec3 Corner::*values, int axis) {
            return (first.*values)[axis] + (toSecond.*values)[axis] * second +
                   (toThird.*values)[axis] * third;
        };
        const Floats nearness = blend(&Corner::inView, 2);
        Ints wins = (second >= 0) & (third >= 0) & (second + third <= 1) &
                    (nearness > lanesFrom(hits.nearness.at(at.x, at.y))) &
                    (blend(&Corner::heightAndUv, 0) >= -kBakedDepthMetres);
        if (stencil != nullptr)
            wins &= stencil->covers(blend(&Corner::heightAndUv, 1), blend(&Corner::heightAndUv, 2));
        storeWhere(wins, nearness, hits.nearness.at(at.x, at.y));
        storeWhere(wins, Ints{} + number, hits.triangle.at(at.x, at.y));
        storeWhere(wins, second, hits.second.at(at.x, at.y));
        storeWhere(wins, third, hits.third.at(at.x, at.y));
    }
};

Corner operator-(const Corner& to, const Corner& from) {
    return {to.inView - from.inView, to.heightAndUv - from.heightAndUv};
}

/// Whichever way it faces. Most span a few samples, so it is quicker to try all their box than to find edges.
void draw(const Triangle& triangle, Hits& hits) {
    const vec2 origin(triangle.first.inView);
    const vec2 b(triangle.toSecond.inView);
    const vec2 c(triangle.toThird.inView);
    const float area = b.x * c.y - b.y * c.x;
    if (area == 0) return;
    const vec4 slopes = vec4(c.y, -c.x, -b.y, b.x) / area;
    const ivec2 first = glm::max(ivec2(origin + glm::min(glm::min(b, c), 0.0F) + 0.5F), 0);
    const ivec2 end = glm::min(ivec2(origin + glm::max(glm::max(b, c), 0.0F) + 0.5F), hits.size());
    for (int column = first.x; column < end.x; column += kLanes) {
        const int x = std::min(column, hits.size().x - kLanes);
        const Floats across = Floats{0.5F, 1.5F, 2.5F, 3.5F} + (static_cast<float>(x) - origin.x);
        for (int y = first.y; y < end.y; ++y) {
            const float up = static_cast<float>(y) + 0.5F - origin.y;
            triangle.mark({x, y}, slopes.x * across + slopes.y * up, slopes.z * across + slopes.w * up, hits);
        }
    }
}

void drawPart(const PlantPart& part, size_t trianglesBefore, const Stencil* stencil, const ViewLayout& layout,
              std::vector<Hits>& hitsByView) {
    std::vector<vec3> points;
    std::vector<Corner> corners;
    for (const PlantVertex& vertex : part.vertices) {
        points.push_back(vertex.anchor + vertex.offset * girthScale(part.shape));
        corners.push_back({.heightAndUv = {positionOf(vertex).z, vertex.uv}});
    }
    const std::vector<uint32_t>& indices = part.levels[0].indices;
    for (int view = 0; view < gpu::kViews; ++view) {
        for (size_t index = 0; index < points.size(); ++index)
            corners[index].inView =
                layout.project(layout.views[view], points[index]) * vec3(vec2(kSamplesPerTexel), 1);
        for (size_t index = 0; index < indices.size(); index += 3) {
            const Corner& first = corners[indices[index]];
            draw({static_cast<int32_t>(trianglesBefore + index / 3), first,
                  corners[indices[index + 1]] - first, corners[indices[index + 2]] - first, stencil},
                 hitsByView[view]);
        }
    }
}

}  // namespace

std::vector<Hits> rasteriseViews(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                                 const ViewLayout& layout) {
    std::vector<Hits> hitsByView;
    for (const ViewFrame& view : layout.views) hitsByView.emplace_back(view.texels * kSamplesPerTexel);
    size_t triangles = 0;
    for (const PlantPart& part : model.parts) {
        std::optional<Stencil> stencil;
        if (part.shape == PartShape::Cards) stencil.emplace(materials[part.material].albedo);
        drawPart(part, triangles, stencil ? &*stencil : nullptr, layout, hitsByView);
        triangles += part.levels[0].indices.size() / 3;
    }
    return hitsByView;
}

}  // namespace verdure
