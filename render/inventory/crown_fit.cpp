#include "render/inventory/crown_fit.hpp"

#include "render/core/grid_parts.hpp"

namespace verdure {
namespace {

/// A drawn crown is taken for a dome that falls by this share of the tree's height at its radius.
constexpr float kDomeFallShare = 0.4F;
/// Its boughs reach a little past the disc that has its area.
constexpr float kBoughReach = 1.15F;
constexpr float kSmallestAddedRadiusMetres = 1.2F;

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

/// The radius, up to the crown's own, at which it hangs over a gap in no more than one direction of eight.
/// Some overhang is allowed, since no crown is quite round.
float radiusWithinOutline(const MeasuredCanopy& canopy, const FittedCrown& crown) {
    constexpr float kOverhang = 1.25F;
    constexpr float kStepShare = 0.2F;
    const float top = canopy.heights.at(crown.top.x, crown.top.y);
    std::array<float, kNeighbourSteps.size()> reaches{};
    std::ranges::transform(kNeighbourSteps, reaches.begin(), [&](ivec2 step) {
        const float stepMetres = glm::length(vec2(step)) * canopy.cellMetres;
        float reach = stepMetres / 2;
        for (int steps = 1; reach < crown.radiusMetres; ++steps) {
            const float height =
                canopy.heights.clamped(crown.top.x + steps * step.x, crown.top.y + steps * step.y);
            const float metres = static_cast<float>(steps) * stepMetres;
            // One low cell is a pit where the laser went through the leaves, so it looks on past those.
            const float lowest = top * std::max(1 - kStepShare - kDomeFallShare * metres / crown.radiusMetres,
                                                kCrownEdgeShare);
            if (height >= lowest) reach = metres + stepMetres / 2;
            if (metres > reach + stepMetres) break;
        }
        return reach;
    });
    std::ranges::sort(reaches);
    return std::min(crown.radiusMetres, kOverhang * reaches[1]);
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
        crown.radiusMetres = radiusWithinOutline(canopy, crown);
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
        crown.radiusMetres = radiusWithinOutline(canopy, crown);
        if (crown.radiusMetres < std::max(kSmallestAddedRadiusMetres, canopy.cellMetres) ||
            !drawn.hasRoomFor(crown))
            continue;
        drawn.add(crowns.emplace_back(crown));
    }
}

}  // namespace verdure
