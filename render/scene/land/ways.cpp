#include "render/scene/land/ways.hpp"

#include "render/core/hash.hpp"
#include "render/geo/crs.hpp"

namespace verdure {
namespace {

constexpr uint32_t kStepsInStretch = 8;

/// The shares of the way from `from` to `to` between which a segment is in the box (Liang and Barsky 1984).
/// The first is the greater if it misses.
dvec2 spanWithin(dvec2 from, dvec2 to, const Box2& box) {
    dvec2 span(0, 1);
    for (int axis = 0; axis < 2; ++axis) {
        const double run = to[axis] - from[axis];
        if (run == 0) {
            if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return {1, 0};
            continue;
        }
        const dvec2 crossings = (dvec2(box.min[axis], box.max[axis]) - from[axis]) / run;
        span = {std::max(span.x, std::min(crossings.x, crossings.y)),
                std::min(span.y, std::max(crossings.x, crossings.y))};
    }
    return span;
}

}  // namespace

const std::vector<std::string>& roadSurfaceNames() {
    static const std::vector<std::string> kNames{"gravel", "dirt", "paved"};
    return kNames;
}

Way::Way(std::span<const dvec2> line, WayKind wayKind, float wayWidthMetres)
    : points{line.front()},
      kind(wayKind),
      widthMetres(wayWidthMetres),
      digest(hashBytes({reinterpret_cast<const char*>(line.data()), line.size_bytes()},
                       hashValues(0, wayKind, wayWidthMetres))) {
    for (const dvec2 corner : line) {
        const dvec2 from = points.back();
        const auto steps = static_cast<int>(std::ceil(glm::distance(from, corner) / kLongestStepMetres));
        for (int step = 1; step <= steps; ++step)
            points.push_back(glm::mix(from, corner, 1.0 * step / steps));
    }
}

double lengthMetresOf(std::span<const dvec2> line) {
    double metres = 0;
    for (size_t index = 1; index < line.size(); ++index)
        metres += glm::distance(line[index - 1], line[index]);
    return metres;
}

std::vector<std::vector<dvec2>> partsWithin(std::span<const dvec2> line, const Box2& box) {
    constexpr double kShortestMetres = 0.01;
    std::vector<std::vector<dvec2>> parts;
    bool continues = false;
    for (size_t index = 1; index < line.size(); ++index) {
        const dvec2 from = line[index - 1];
        const dvec2 to = line[index];
        const dvec2 span = isFinite(from) && isFinite(to) ? spanWithin(from, to, box) : dvec2(1, 0);
        if (span.x < span.y) {
            if (!continues) parts.push_back({glm::mix(from, to, span.x)});
            const dvec2 end = glm::mix(from, to, span.y);
            if (glm::distance(parts.back().back(), end) > kShortestMetres) parts.back().push_back(end);
        }
        continues = span.x < span.y && span.y == 1;
    }
    std::erase_if(parts, [](const std::vector<dvec2>& part) { return part.size() < 2; });
    return parts;
}

WayNetwork::WayNetwork(std::vector<WayPointer> ways) : ways_(std::move(ways)) {
    std::vector<Box2> boxes;
    for (const WayPointer& way : ways_) {
        digest_ = hashValues(digest_, way->digest);
        const auto end = static_cast<uint32_t>(way->points.size() - 1);
        for (uint32_t first = 0; first < end; first += kStepsInStretch) {
            const uint32_t last = std::min(first + kStepsInStretch, end);
            boxes.push_back(boundsOf(std::span(way->points).subspan(first, last - first + 1))
                                .grown(way->widthMetres / 2));
            stretches_.push_back({way.get(), first, last, boxes.back()});
        }
    }
    boxes_ = BoxIndex(boxes);
    joinRivers();
}

void WayNetwork::joinRivers() {
    std::multimap<Junction, const Way*> riversAt;
    for (const WayPointer& way : ways_) {
        if (!way->isRiver()) continue;
        for (const dvec2 end : {way->points.front(), way->points.back()})
            riversAt.emplace(junctionAt(end), way.get());
    }
    for (const WayPointer& way : ways_) {
        if (!way->isRiver() || !systemOfRiver_.emplace(way.get(), systems_.size()).second) continue;
        std::vector system{way.get()};
        for (size_t next = 0; next < system.size(); ++next) {
            for (const dvec2 end : {system[next]->points.front(), system[next]->points.back()}) {
                const auto [first, last] = riversAt.equal_range(junctionAt(end));
                for (auto joined = first; joined != last; ++joined) {
                    if (systemOfRiver_.emplace(joined->second, systems_.size()).second)
                        system.push_back(joined->second);
                }
                riversAt.erase(first, last);
            }
        }
        systems_.push_back(std::move(system));
    }
}

void WayNetwork::addTouching(const Box2& box, std::vector<const Stretch*>& found) const {
    std::vector<size_t> positions;
    boxes_.addTouching(box, positions);
    std::ranges::sort(positions);
    for (const size_t position : positions) found.push_back(&stretches_[position]);
}

}  // namespace verdure
