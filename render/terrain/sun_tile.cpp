// A sweep along the sun's bearing. Each column of a sun-aligned grid carries the highest shadow cast
// so far; rows thin out with distance, and lie on fixed multiples so that neighbouring quads agree.
#include "render/terrain/sun_tile.hpp"

#include "render/terrain/height_field.hpp"
#include "render/terrain/lattice.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

constexpr int kRowsPerOctave = 16;
constexpr double kFarthestCasterMetres = 80000;
constexpr float kPenumbraPerMetre = 0.018F;    ///< The sun's width, and as much again for the sampling.
constexpr float kDeepestShadowMetres = 20000;  ///< Within a half float's range.

/// Axes in which x runs across the sun's rays and y towards the sun.
struct SunFrame : SunRays {
    dvec2 fromGround(dvec2 point) const {
        return {point.x * towards.y - point.y * towards.x, glm::dot(point, towards)};
    }
    dvec2 toGround(dvec2 point) const { return point.x * dvec2(towards.y, -towards.x) + point.y * towards; }
};

/// Heights at the multiples of `spacing` that span a box of the sun's frame.
struct Band {
    dvec2 origin;
    double spacing;
    Grid<float> heights;

    vec2 cellOf(dvec2 point) const { return (point - origin) / spacing; }
    double rowPosition(int row) const { return origin.y + row * spacing; }
};

Band sampleBand(const Scene& scene, const SunFrame& frame, const Box2& box, double spacing) {
    const dvec2 first = glm::floor(box.min / spacing);
    Band band{first * spacing, spacing, Grid<float>(ivec2(glm::ceil(box.max / spacing) - first) + 1)};
    std::vector<dvec2> points;
    points.reserve(band.heights.values().size());
    for (int y = 0; y < band.heights.height(); ++y) {
        for (int x = 0; x < band.heights.width(); ++x)
            points.push_back(frame.toGround((first + dvec2(x, y)) * spacing));
    }
    band.heights.values() = groundHeights(scene, points, spacing / 2);
    for (size_t index = 0; index < points.size(); ++index)
        band.heights.values()[index] -=
            static_cast<float>(square(glm::length(frame.bend * (points[index] - frame.summit))));
    return band;
}

/// The ridge that shades a column most.
struct Caster {
    double height = -1e30;  ///< The rays of a sun at the zenith rise by a million for each metre.
    double position = 0;

    double shadowHeightAt(double at, double rise) const { return height - (position - at) * rise; }
    void consider(const Caster& other, double rise) {
        if (other.shadowHeightAt(position, rise) > height) *this = other;
    }
};

std::vector<Caster> farCasters(const Scene& scene, const SunFrame& frame, const Band& near) {
    const HeightStatistics statistics = scene.relief->statistics();
    const float lowest = *std::min_element(near.heights.values().begin(), near.heights.values().end());
    const double reach =
        std::min((statistics.high + statistics.deviation - lowest) / std::max(frame.rise, 1e-3),
                 kFarthestCasterMetres);
    const dvec2 far = near.origin + dvec2(near.heights.size() - 1) * near.spacing;

    std::vector<Caster> casters(near.heights.width());
    for (double spacing = near.spacing, start = 0; start < reach; spacing *= 2) {
        const double end = start + kRowsPerOctave * spacing;
        const Band band = sampleBand(
            scene, frame, {{near.origin.x, far.y + start + spacing}, {far.x, far.y + end}}, spacing);
        for (int column = 0; column < near.heights.width(); ++column) {
            const float across = band.cellOf({near.origin.x + column * near.spacing, 0}).x;
            for (int row = 0; row < band.heights.height(); ++row) {
                casters[column].consider({band.heights.bilinear({across, row}), band.rowPosition(row)},
                                         frame.rise);
            }
        }
        start = end;
    }
    return casters;
}

Grid<vec2> sweep(const Band& near, std::vector<Caster> casters, double rise) {
    Grid<vec2> shadow(near.heights.size());
    for (int row = near.heights.height() - 1; row >= 0; --row) {
        const double position = near.rowPosition(row);
        for (int column = 0; column < near.heights.width(); ++column) {
            Caster& caster = casters[column];
            const float ground = near.heights.at(column, row);
            const auto depth = static_cast<float>(caster.shadowHeightAt(position, rise) - ground);
            // A least width in metres would let level ground shade itself wherever the rows are close.
            const auto penumbra = static_cast<float>(
                kPenumbraPerMetre * std::abs(caster.position - position) + 0.05 * near.spacing);
            shadow.at(column, row) =
                glm::clamp(vec2(depth, penumbra), vec2(-penumbra, 0), vec2(kDeepestShadowMetres));
            caster.consider({ground, position}, rise);
        }
    }
    return shadow;
}

}  // namespace

SunTile makeSunTile(const Scene& scene, const TileKey& key, const std::optional<SunRays>& rays) {
    SunTile tile{key, Grid<vec2>(ivec2(gpu::kSunTileCells + 1), vec2(-1, 1))};
    if (!rays) return tile;
    const SunFrame frame{*rays};
    const Box2 quad = key.quad.box();
    Box2 turned;
    for (int corner = 0; corner < Box2::kCorners; ++corner) turned.add(frame.fromGround(quad.corner(corner)));

    const Band near = sampleBand(scene, frame, turned, key.quad.sizeMetres() / gpu::kSunTileCells);
    const Grid<vec2> swept = sweep(near, farCasters(scene, frame, near), frame.rise);
    const std::vector<dvec2> points = latticePoints(quad, gpu::kSunTileCells);
    std::transform(points.begin(), points.end(), tile.shadow.values().begin(),
                   [&](dvec2 point) { return swept.bilinear(near.cellOf(frame.fromGround(point))); });
    return tile;
}

}  // namespace verdure
