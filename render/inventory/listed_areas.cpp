#include "render/inventory/listed_areas.hpp"

#include "render/geo/convex_hull.hpp"

namespace verdure {
namespace {

/// Trees in squares of this side that touch are of one group.
constexpr double kSquareMetres = 48;
constexpr double kMarginMetres = 3;

using Square = std::pair<int, int>;
using Squares = std::map<Square, std::vector<dvec2>>;

/// Takes out the first square's group, and returns the corners of its squares' hulls.
std::vector<dvec2> takeGroup(Squares& squares) {
    std::vector<dvec2> corners;
    for (std::vector<Square> pending{squares.begin()->first}; !pending.empty();) {
        const auto node = squares.extract(pending.back());
        pending.pop_back();
        if (node.empty()) continue;
        std::ranges::copy(convexHull(node.mapped()), std::back_inserter(corners));
        for (int around = 0; around < 9; ++around)
            pending.emplace_back(node.key().first + around % 3 - 1, node.key().second + around / 3 - 1);
    }
    return corners;
}

std::vector<dvec2> withMargin(const std::vector<dvec2>& hull) {
    constexpr int kSides = 8;
    std::vector<dvec2> points;
    for (int side = 0; side < kSides; ++side) {
        const double angle = 2 * kPi * side / kSides;
        for (const dvec2 corner : hull)
            points.push_back(corner + kMarginMetres * dvec2(std::cos(angle), std::sin(angle)));
    }
    return convexHull(points);
}

}  // namespace

std::vector<Polygon> listedAreasOf(std::span<const ListedTree> trees) {
    Squares squares;
    for (const ListedTree& tree : trees) {
        const ivec2 square(glm::floor(tree.at / kSquareMetres));
        squares[{square.x, square.y}].push_back(tree.at);
    }
    std::vector<Polygon> areas;
    while (!squares.empty()) areas.push_back({withMargin(convexHull(takeGroup(squares)))});
    return areas;
}

}  // namespace verdure
