#include "render/geo/polygon_index.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace verdure {
namespace {

/// The box of a long, slanting polygon is nearly all empty, and a map of such strips would have thousands of
/// boxes over each point. So those are boxed along turned axes, in this many steps to a right angle.
constexpr int kTurns = 64;

glm::dmat2 turnedFromGround(int turn) {
    const double radians = kPi / 2 * turn / kTurns;
    return {std::cos(radians), -std::sin(radians), std::sin(radians), std::cos(radians)};
}

Box2 turnedBox(const Polygon& polygon, int turn) {
    constexpr double kRounding = 1e-5;
    const glm::dmat2 axes = turnedFromGround(turn);
    Box2 box;
    for (const Ring& ring : polygon) {
        for (const dvec2 corner : ring) box.add(axes * corner);
    }
    return box.grown(kRounding);
}

double sizeOf(const Box2& box) {
    return box.empty() ? 0 : box.size().x * box.size().y;
}

/// The turn that follows its edges' mean direction. Angles are doubled, so that opposite edges agree.
int turnAlong(const Polygon& polygon) {
    dvec2 doubled(0);
    for (const Ring& ring : polygon) {
        for (size_t index = 0; index < ring.size(); ++index) {
            const dvec2 edge = ring[(index + 1) % ring.size()] - ring[index];
            if (edge != dvec2(0))
                doubled += dvec2(square(edge.x) - square(edge.y), 2 * edge.x * edge.y) / glm::length(edge);
        }
    }
    return static_cast<int>(std::lround((std::atan2(doubled.y, doubled.x) / kPi + 1) * kTurns)) % kTurns;
}

/// For each polygon. Every turn in use costs each point a search, so it must spare the average point more.
std::vector<int> turnsFor(const std::vector<Polygon>& polygons, const Box2& map) {
    constexpr double kLeastBoxesSpared = 2;
    std::vector<int> turns(polygons.size());
    std::vector<double> spared(kTurns, 0);
    for (size_t index = 0; index < polygons.size(); ++index) {
        const int turn = turnAlong(polygons[index]);
        const double saving =
            sizeOf(turnedBox(polygons[index], 0)) - sizeOf(turnedBox(polygons[index], turn));
        turns[index] = saving > 0 ? turn : 0;
        spared[turns[index]] += saving;
    }
    std::ranges::replace_if(
        turns, [&](int turn) { return spared[turn] < kLeastBoxesSpared * sizeOf(map); }, 0);
    return turns;
}

}  // namespace

PolygonIndex::PolygonIndex(std::vector<Polygon> polygons) : polygons_(std::move(polygons)) {
    for (const Polygon& polygon : polygons_) {
        const Box2& box = areas_.emplace_back(std::span(&polygon, 1)).bounds();
        bounds_ = {glm::min(bounds_.min, box.min), glm::max(bounds_.max, box.max)};
    }
    const std::vector<int> turns = turnsFor(polygons_, bounds_);
    for (const int turn : std::set<int>(turns.begin(), turns.end())) {
        std::vector<Box2> boxes(polygons_.size());
        for (size_t index = 0; index < boxes.size(); ++index) {
            if (turns[index] == turn) boxes[index] = turnedBox(polygons_[index], turn);
        }
        boxes_.push_back({turnedFromGround(turn), BoxIndex(boxes)});
    }
}

std::optional<size_t> PolygonIndex::find(dvec2 point) const {
    if (bounds_.empty() || !bounds_.contains(point)) return std::nullopt;
    std::vector<size_t> near;
    for (const TurnedBoxes& boxes : boxes_) boxes.index.addHolding(boxes.turnedFromGround * point, near);
    std::ranges::sort(near, std::greater());
    const auto found =
        std::ranges::find_if(near, [&](size_t index) { return areas_[index].contains(point); });
    return found != near.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace verdure
