// Roads and rivers, as lines of the ground space. See docs/roads.md.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "render/core/json_reader.hpp"
#include "render/geo/box_index.hpp"

namespace verdure {

enum class WayKind : uint8_t { Gravel, Dirt, Paved, River };

/// The names of the kinds of road, in the order of the enumeration.
const std::vector<std::string>& roadSurfaceNames();

constexpr float kUsualRoadMetres = 5;
constexpr float kUsualRiverMetres = 8;
constexpr Limits kRoadWidthMetres{0.5, 60};
constexpr Limits kRiverWidthMetres{0.3, 500};
/// No verge, cutting or bank reaches further than this from the edge of its way.
constexpr double kWayReachMetres = 18;
/// A scene's files may hold this much, and so may its edits.
constexpr double kMaxWayKilometres = 20'000;

struct Way {
    static constexpr double kLongestStepMetres = 6;

    /// It has the line's own corners, and more points between those that are far apart. The line must have
    /// two points that differ.
    Way(std::span<const dvec2> line, WayKind wayKind, float wayWidthMetres);

    bool isRiver() const { return kind == WayKind::River; }

    std::vector<dvec2> points;
    WayKind kind;
    float widthMetres;
    uint64_t digest;          ///< A hash of the three above.
    uint32_t editNumber = 0;  ///< It is 0 for a way of the scene's own files.
    int year = 0;             ///< The year in which an edit's road was built.
};

/// Lines whose ends have the same junction are joined.
using Junction = std::pair<int64_t, int64_t>;
inline Junction junctionAt(dvec2 end) {
    return {std::llround(end.x), std::llround(end.y)};
}

using WayPointer = std::shared_ptr<const Way>;

/// Ways are kept some way beyond a scene's data, so that a road does not stop short at the edge of a small
/// plot.
inline Box2 boundsOfWays(const Box2& boundsGround) {
    return boundsGround.grown(2000);
}
double lengthMetresOf(std::span<const dvec2> line);
/// The runs of a line that lie in a box, cut at its edges. Each has some length.
std::vector<std::vector<dvec2>> partsWithin(std::span<const dvec2> line, const Box2& box);

/// Finds short stretches of ways by place. It is safe across threads.
class WayNetwork {
public:
    struct Stretch {
        const Way* way;
        uint32_t first;  ///< These two are indices into the way's points.
        uint32_t last;
        Box2 surface;  ///< Holds the whole width.
    };

    explicit WayNetwork(std::vector<WayPointer> ways);

    const std::vector<WayPointer>& all() const { return ways_; }
    uint64_t digest() const { return digest_; }
    /// Appends those whose surface may touch the box, in a fixed order.
    void addTouching(const Box2& box, std::vector<const Stretch*>& found) const;
    /// A river of this network and all those that are joined to it end to end, in a fixed order.
    std::span<const Way* const> systemOf(const Way& river) const {
        return systems_[systemOfRiver_.at(&river)];
    }

private:
    void joinRivers();

    std::vector<WayPointer> ways_;
    std::vector<std::vector<const Way*>> systems_;
    std::map<const Way*, size_t> systemOfRiver_;
    std::vector<Stretch> stretches_;
    BoxIndex boxes_;
    uint64_t digest_ = 0;
};

}  // namespace verdure
