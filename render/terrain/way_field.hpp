// Which roads and rivers pass near points of the ground, and at what level.
#pragma once

#include "render/scene/land/ways.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// At this spacing and above, the ground has no cuttings or embankments. Stands are sampled no finer, so a
/// new road changes no tree but those in its way.
constexpr double kSmoothedOverMetres = 8;
/// Rise over run, of a cutting and of an embankment.
constexpr float kCutSlope = 0.72F;
constexpr float kFillSlope = 0.62F;
/// A road's level bed is this much wider on each side than its surface.
constexpr float kShoulderMetres = 0.7F;

/// A point, and the nearest place on one short stretch of a way. A point may have several.
struct NearWay {
    uint32_t site;  ///< Into the points.
    const Way* way;
    float centreMetres;
    float halfWidthMetres;  ///< That of a river varies along it.
    /// These two are worked out only below kSmoothedOverMetres. The second is the width of the slope between
    /// the way and the natural ground.
    float levelMetres = 0;
    float bankMetres = 1.5F;

    /// It is negative on the way.
    float edgeMetres() const { return centreMetres - halfWidthMetres; }
    /// How far from its edge no tree stands.
    float clearedMetres() const { return way->isRiver() ? 0.8F : kShoulderMetres + 1.5F + bankMetres; }
    /// The share of a sample that lies on the way or within `beyondEdgeMetres` of it. Where that strip is
    /// narrower than the spacing, it fades but keeps its area.
    float shareWithin(float beyondEdgeMetres, float spacingMetres) const {
        const float reach = 0.7F * std::max(spacingMetres, 0.2F);
        const float half = halfWidthMetres + beyondEdgeMetres;
        return saturate((std::min(centreMetres + reach, half) - std::max(centreMetres - reach, -half)) /
                        (2 * reach));
    }
};

inline bool hasWays(const Scene& scene) {
    return scene.ways[0] || scene.ways[1];
}
bool hasWaysNear(const Scene& scene, const Box2& box);

/// A result depends on its point and the spacing alone. There is none where the spacing is too coarse to show
/// a way at all.
std::vector<NearWay> waysNear(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

}  // namespace verdure
