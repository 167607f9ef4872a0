#include "render/regions/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/core/noise.hpp"
#include "render/core/segment.hpp"
#include "render/core/text.hpp"
#include "render/geo/globe.hpp"

namespace verdure {
namespace {

/// One polygon of a region. All its measures are in plain degrees.
struct Outline {
    const Region* region;
    std::span<const dvec2> corners;
    double area;
    double halfBorder;  ///< Its region fades out between this far inside it and this far outside.
    Box2 reach;
};

Outline outlineOf(const Region& region, std::span<const dvec2> corners) {
    double twiceArea = 0;
    for (dvec2 from = corners.back(); const dvec2 to : corners) {
        twiceArea += from.x * to.y - from.y * to.x;
        from = to;
    }
    const double area = std::abs(twiceArea) / 2;
    const double halfBorder = std::clamp(0.04 * std::sqrt(area), 0.05, 0.9);
    return {&region, corners, area, halfBorder, boundsOf(corners).grown(2 * halfBorder)};
}

/// The smallest come first, since they lie on top.
const std::vector<Outline>& allOutlines() {
    static const std::vector<Outline> kOutlines = [] {
        std::vector<Outline> outlines;
        for (const Region& region : allRegions()) {
            for (const std::vector<dvec2>& corners : region.outlines)
                outlines.push_back(outlineOf(region, corners));
        }
        std::ranges::stable_sort(outlines, {}, &Outline::area);
        return outlines;
    }();
    return kOutlines;
}

/// The date line and the poles only cut an outline, and are no border.
bool isBorder(dvec2 from, dvec2 to) {
    const bool onDateLine = from.x == to.x && std::abs(from.x) == 180;
    const bool onPole = from.y == to.y && std::abs(from.y) == 90;
    return !onDateLine && !onPole;
}

/// The distance to the nearest border, which is negative outside.
double degreesInside(const Outline& outline, dvec2 point) {
    double nearest = 360;
    bool inside = false;
    for (dvec2 from = outline.corners.back(); const dvec2 to : outline.corners) {
        const dvec2 edge = to - from;
        if ((from.y > point.y) != (to.y > point.y) && point.x < from.x + edge.x * (point.y - from.y) / edge.y)
            inside = !inside;
        if (isBorder(from, to)) nearest = std::min(nearest, distanceToSegment(point, from, to));
        from = to;
    }
    return (inside ? 1 : -1) * nearest;
}

/// The border wanders, so that no straight line shows from orbit.
float shareOf(const Outline& outline, dvec2 lonLat) {
    if (!outline.reach.contains(lonLat)) return 0;
    const double inside = degreesInside(outline, lonLat) / outline.halfBorder;
    if (std::abs(inside) >= 2) return inside > 0 ? 1 : 0;
    const float wander = glm::clamp(
        0.5F * fbm(directionFromLonLat(lonLat), 0x4e61, {glm::radians(4 * outline.halfBorder), 3, 0.6F}),
        -1.0F, 1.0F);
    return glm::smoothstep(-1.0F, 1.0F, static_cast<float>(inside) + wander);
}

}  // namespace

const std::vector<Region>& allRegions() {
    static const std::vector<Region> kRegions = [] {
        std::vector<Region> regions;
        for (const std::string& name : regionNames())
            regions.push_back(readRegion(name, embeddedJson(fmt::format("config/regions/{}.json", name))));
        return regions;
    }();
    return kRegions;
}

std::vector<std::string> regionNames() {
    return embeddedStems("config/regions");
}

const Region& regionNamed(const std::string& name) {
    const auto found = std::ranges::find(allRegions(), lowerCase(name), &Region::name);
    if (found != allRegions().end()) return *found;
    throw InputError(
        fmt::format("there is no region '{}'; {}", excerpt(name), suggestion(name, regionNames())));
}

RegionBlend::RegionBlend(dvec2 lonLat) : latitudeDegrees_(lonLat.y) {
    // A point on the map's own edge would lie in no outline.
    const dvec2 last(179.999, 89.999);
    const dvec2 place = glm::clamp(dvec2(std::remainder(lonLat.x, 360), lonLat.y), -last, last);
    // The two edges of the map may have different regions, so those meet halfway.
    const auto across = static_cast<float>(std::max(std::abs(place.x) - 179.5, 0.0));
    addPartsAt(place, 1 - across);
    if (across > 0) addPartsAt({-std::copysign(last.x, place.x), place.y}, across);
}

void RegionBlend::addPartsAt(dvec2 lonLat, float share) {
    const size_t first = parts_.size();
    float left = 1;
    for (const Outline& outline : allOutlines()) {
        const float weight = left * shareOf(outline, lonLat);
        if (weight > 0) parts_.push_back({outline.region, weight});
        left -= weight;
        if (left <= 0) break;
    }
    for (Part& part : std::span(parts_).subspan(first)) part.weight *= share / (1 - left);
}

const Region& RegionBlend::leader() const {
    return *std::ranges::max_element(parts_, {}, &Part::weight)->region;
}

const Region& RegionBlend::pick(float chance) const {
    for (const Part& part : parts_) {
        chance -= part.weight;
        if (chance < 0) return *part.region;
    }
    return *parts_.back().region;
}

Setting RegionBlend::setting() const {
    Setting sum;
    for (const Part& part : parts_) sum.add(part.region->settingAt(latitudeDegrees_), part.weight);
    return sum;
}

}  // namespace verdure
