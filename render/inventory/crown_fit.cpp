#include "render/inventory/crown_fit.hpp"

#include "render/core/grid_parts.hpp"

namespace verdure {
namespace {

/// A drawn crown is taken for a dome that falls by this share of the tree's height at its radius.
constexpr float kDomeFallShare = 0.4F;
/// Its boughs reach a little past the disc that has its area.
constexpr float kBoughReach = 1.15F;
/// No crown is quite round, so one with a top of its own may overhang a little. An added one keeps its boughs
/// in.
constexpr float kOverhang = 1.1F;
constexpr float kAddedOverhang = 0.75F;
/// A crown of this radius spans too few cells to have an outline.
constexpr float kSmallCrownMetres = 1.5F;
constexpr float kSmallestAddedRadiusMetres = 1;
/// An added crown's radius is at least this share of its height. A narrower tree would look like a pole.
constexpr float kSlenderestShare = 0.055F;

float addedRadiusMetres(float heightMetres) {
    return 0.6F + 0.1F * heightMetres;
}

template <typename Visit>
void visitDisc(const MeasuredCanopy& canopy, ivec2 centre, float radiusMetres, Visit visit) {
    const auto reach = static_cast<int>(radiusMetres / canopy.cellMetres);
    const ivec2 first = glm::max(centre - reach, 0);
    const ivec2 last = glm::min(centre + reach, canopy.heights.size() - 1);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const float metres = glm::length(vec2(ivec2(x, y) - centre)) * canopy.cellMetres;
            if (metres <= radiusMetres) visit(ivec2(x, y), metres);
        }
    }
}

/// On a slope, the point of a crown that is highest above the ground lies downhill of its summit
/// (Khosravipour et al. 2015).
ivec2 summitOf(const MeasuredCanopy& canopy, const FittedCrown& crown) {
    ivec2 summit = crown.top;
    const float own = canopy.heights.at(summit.x, summit.y);
    visitDisc(canopy, crown.top, 0.6F * crown.radiusMetres, [&](ivec2 cell, float /*metres*/) {
        const float height = canopy.heights.at(cell.x, cell.y);
        if (height <= own && height > 0.85F * own && canopy.altitudeAt(cell) > canopy.altitudeAt(summit))
            summit = cell;
    });
    return summit;
}

/// How far the canopy goes on from a crown's top, in one direction, before it ends or steps sharply down.
float reachMetres(const MeasuredCanopy& canopy, const FittedCrown& crown, ivec2 step) {
    constexpr float kStepShare = 0.3F;
    constexpr float kSmallestStepMetres = 4;
    const float top = canopy.heights.at(crown.top.x, crown.top.y);
    const float stepMetres = glm::length(vec2(step)) * canopy.cellMetres;
    const float dropMetres = std::max(kStepShare * top, kSmallestStepMetres);
    float reach = stepMetres / 2;
    float last = top;
    for (int steps = 1; reach < 2 * crown.radiusMetres; ++steps) {
        const float height =
            canopy.heights.clamped(crown.top.x + steps * step.x, crown.top.y + steps * step.y);
        const float metres = static_cast<float>(steps) * stepMetres;
        if (height >= std::max(last - dropMetres, kCrownEdgeShare * top)) {
            reach = metres + stepMetres / 2;
            last = std::min(height, top);
        }
        // One low cell is a pit where the laser went through the leaves, so it looks on past those.
        if (metres > reach + stepMetres) break;
    }
    return reach;
}

/// The radius, up to the crown's own, that is `overhang` times the way to the nearest gap.
float radiusWithinOutline(const MeasuredCanopy& canopy, const FittedCrown& crown, float overhang) {
    float radius = crown.radiusMetres;
    for (const ivec2 step : kNeighbourSteps)
        radius = std::min(radius, overhang * reachMetres(canopy, crown, step));
    return radius;
}

/// The altitude of the crowns so far.
class DrawnCanopy {
public:
    explicit DrawnCanopy(const MeasuredCanopy& measured) : measured_(measured), altitudes_(measured.ground) {}

    void add(const FittedCrown& crown) {
        const float top = measured_.altitudeAt(crown.top);
        const float fall = kDomeFallShare * measured_.heights.at(crown.top.x, crown.top.y);
        visitDisc(measured_, crown.top, kBoughReach * crown.radiusMetres, [&](ivec2 cell, float metres) {
            float& altitude = altitudes_.at(cell.x, cell.y);
            altitude = std::max(altitude, top - fall * square(metres / crown.radiusMetres));
        });
    }

    bool fallsShortAt(ivec2 cell) const {
        const float height = measured_.heights.at(cell.x, cell.y);
        return measured_.altitudeAt(cell) - altitudes_.at(cell.x, cell.y) >
               std::max(kLowestTopMetres, 0.1F * height);
    }

    /// A sliver along the edge of another crown is no tree.
    bool hasRoomFor(const FittedCrown& crown) const {
        ivec2 lackingAndAll(0);
        visitDisc(measured_, crown.top, crown.radiusMetres, [&](ivec2 cell, float /*metres*/) {
            lackingAndAll += ivec2(fallsShortAt(cell) ? 1 : 0, 1);
        });
        return 2 * lackingAndAll.x > lackingAndAll.y;
    }

private:
    const MeasuredCanopy& measured_;
    Grid<float> altitudes_;
};

}  // namespace

void fitCrowns(const MeasuredCanopy& canopy, std::vector<FittedCrown>& crowns) {
    DrawnCanopy drawn(canopy);
    for (FittedCrown& crown : crowns) {
        crown.top = summitOf(canopy, crown);
        const float within = std::max(radiusWithinOutline(canopy, crown, kOverhang), kSmallCrownMetres);
        // An outline is known to half a cell, so a smaller difference is no sign of a gap.
        if (within < crown.radiusMetres - canopy.cellMetres / 2) crown.radiusMetres = within;
        drawn.add(crown);
    }
    const auto heightAt = [&](ivec2 cell) { return canopy.heights.at(cell.x, cell.y); };
    GridCells lacking = cellsWhere(canopy.heights.size(), [&](int x, int y) {
        return drawn.fallsShortAt({x, y});
    });
    std::ranges::stable_sort(lacking, std::greater(), heightAt);
    for (const ivec2 cell : lacking) {
        if (!drawn.fallsShortAt(cell)) continue;
        FittedCrown crown{cell, addedRadiusMetres(heightAt(cell))};
        crown.radiusMetres = radiusWithinOutline(canopy, crown, kAddedOverhang);
        if (crown.radiusMetres < std::max({kSmallestAddedRadiusMetres, kSlenderestShare * heightAt(cell),
                                           canopy.cellMetres}) ||
            !drawn.hasRoomFor(crown))
            continue;
        drawn.add(crowns.emplace_back(crown));
    }
}

}  // namespace verdure
