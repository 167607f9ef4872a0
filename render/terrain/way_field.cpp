#include "render/terrain/way_field.hpp"

#include <numeric>

#include "render/core/noise.hpp"
#include "render/terrain/way_profile.hpp"

namespace verdure {
namespace {

/// On a coarser lattice, even a wide road covers only a few hundredths of a sample.
constexpr double kCoarsestSpacingMetres = 300;

std::vector<const WayNetwork::Stretch*> stretchesTouching(const Scene& scene, const Box2& box) {
    std::vector<const WayNetwork::Stretch*> stretches;
    for (const auto& network : scene.ways) {
        if (network) network->addTouching(box, stretches);
    }
    return stretches;
}

/// Sorts points into the cells of a grid over them, so that each stretch meets only the points near it.
class PointBins {
public:
    PointBins(std::span<const dvec2> points, const Box2& bounds)
        : corner_(bounds.min),
          cellsPerMetre_(double{kSide} / glm::max(bounds.size(), 1e-3)),
          sites_(points.size()) {
        for (const dvec2 point : points) ++starts_[binOf(point) + 1];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        auto next = starts_;
        for (uint32_t site = 0; site < points.size(); ++site) sites_[next[binOf(points[site])]++] = site;
    }

    template <typename Visit>
    void forEachNear(const Box2& box, Visit visit) const {
        const ivec2 first = cellOf(box.min);
        const ivec2 last = cellOf(box.max);
        for (int row = first.y; row <= last.y; ++row) {
            for (uint32_t at = starts_[row * kSide + first.x]; at < starts_[row * kSide + last.x + 1]; ++at)
                visit(sites_[at]);
        }
    }

private:
    static constexpr int kSide = 32;

    ivec2 cellOf(dvec2 point) const {
        return glm::clamp((point - corner_) * cellsPerMetre_, 0.0, kSide - 1.0);
    }
    int binOf(dvec2 point) const { return cellOf(point).y * kSide + cellOf(point).x; }

    dvec2 corner_;
    dvec2 cellsPerMetre_;
    std::array<uint32_t, kSide * kSide + 1> starts_{};
    std::vector<uint32_t> sites_;
};

/// The place on a stretch that is nearest to a point.
struct Foot {
    double squareMetres = std::numeric_limits<double>::max();
    uint32_t from = 0;
    float along = 0;  ///< From that point of the way to the next.
};

Foot footOn(const WayNetwork::Stretch& stretch, dvec2 point) {
    const std::vector<dvec2>& line = stretch.way->points;
    Foot foot;
    for (uint32_t from = stretch.first; from < stretch.last; ++from) {
        const dvec2 step = line[from + 1] - line[from];
        const double along = glm::dot(point - line[from], step) / glm::dot(step, step);
        const dvec2 aside = point - line[from] - saturate(along) * step;
        if (glm::dot(aside, aside) >= foot.squareMetres) continue;
        // Past the stretch's ends its grade goes on a little, so that it agrees with the next stretch.
        const dvec2 limits(from == stretch.first ? -1 : 0, from + 1 == stretch.last ? 2 : 1);
        foot = {glm::dot(aside, aside), from, static_cast<float>(glm::clamp(along, limits.x, limits.y))};
    }
    return foot;
}

/// A river's banks wander. Water shows only where samples fall on it, so it is widened to span a cell.
float halfWidthOfRiver(const Way& river, dvec2 point, double spacingMetres) {
    const float half = river.widthMetres / 2;
    const float bays =
        glm::clamp(fbm(point, 0x217e2, {8 + 2.5 * river.widthMetres, 3, 0.55F}, 0), -2.0F, 2.0F);
    return std::max(half + 0.2F * std::min(half, 10.0F) * bays,
                    std::min(0.75F * static_cast<float>(spacingMetres), 2 * half));
}

}  // namespace

bool hasWaysNear(const Scene& scene, const Box2& box) {
    return hasWays(scene) && !stretchesTouching(scene, box.grown(kWayReachMetres)).empty();
}

std::vector<NearWay> waysNear(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    if (!hasWays(scene) || points.empty() || spacingMetres > kCoarsestSpacingMetres) return {};
    const double reach = std::max(kWayReachMetres, 1.5 * spacingMetres);
    const Box2 bounds = boundsOf(points);
    const std::vector<const WayNetwork::Stretch*> stretches = stretchesTouching(scene, bounds.grown(reach));
    if (stretches.empty()) return {};

    const PointBins bins(points, bounds);
    std::vector<NearWay> found;
    for (const WayNetwork::Stretch* stretch : stretches) {
        const Way& way = *stretch->way;
        const Box2 box = stretch->surface.grown(reach);
        std::shared_ptr<const WayProfile> profile;
        bins.forEachNear(box, [&](uint32_t site) {
            const Foot foot = box.contains(points[site]) ? footOn(*stretch, points[site]) : Foot();
            if (foot.squareMetres > square(reach + way.widthMetres / 2)) return;
            NearWay& near = found.emplace_back(NearWay{
                site, &way, static_cast<float>(std::sqrt(foot.squareMetres)),
                way.isRiver() ? halfWidthOfRiver(way, points[site], spacingMetres) : way.widthMetres / 2});
            if (spacingMetres >= kSmoothedOverMetres) return;
            if (!profile) profile = profileOf(scene, way);
            const auto& [levels, banks] = *profile;
            near.levelMetres = levels[foot.from] + foot.along * (levels[foot.from + 1] - levels[foot.from]);
            near.bankMetres = glm::mix(banks[foot.from], banks[foot.from + 1], saturate(foot.along));
        });
    }
    return found;
}

}  // namespace verdure
