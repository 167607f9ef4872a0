#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/core/cell_memo.hpp"

namespace verdure {

/// Samples a field that has no detail finer than `cellUnits`, and is dear to work out: where points lie
/// closer than that, it is taken on a fixed lattice and interpolated. A point's value does not depend on
/// the others'. `field(points, spacing)` gives values, and `add(sum, value, weight)` accumulates them.
template <typename Field, typename Add>
auto throughLattice(std::span<const dvec2> points, double spacingUnits, double cellUnits, Field field,
                    Add add) {
    if (2 * spacingUnits > cellUnits) return field(points, std::max(spacingUnits, cellUnits));
    std::vector<dvec2> nodes;
    CellMemo<size_t> nodeAt;
    CellMemo<std::array<size_t, 4>> cornersOf;
    const auto corners = [&](ivec2 cell) -> const std::array<size_t, 4>& {
        return cornersOf.get(cell, [&] {
            std::array<size_t, 4> found{};
            for (int corner = 0; corner < 4; ++corner) {
                const ivec2 node = cell + ivec2(corner & 1, corner >> 1);
                found.at(corner) = nodeAt.get(node, [&] {
                    nodes.push_back(dvec2(node) * cellUnits);
                    return nodes.size() - 1;
                });
            }
            return found;
        });
    };
    std::vector<const std::array<size_t, 4>*> cells;
    cells.reserve(points.size());
    for (const dvec2 point : points) cells.push_back(&corners(glm::floor(point / cellUnits)));

    const auto atNodes = field(std::span<const dvec2>(nodes), cellUnits);
    std::remove_const_t<decltype(atNodes)> values(points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        const vec2 f = glm::fract(points[index] / cellUnits);
        const std::array weights{(1 - f.x) * (1 - f.y), f.x * (1 - f.y), (1 - f.x) * f.y, f.x * f.y};
        for (size_t corner = 0; corner < 4; ++corner)
            add(values[index], atNodes[(*cells[index])[corner]], weights[corner]);
    }
    return values;
}

/// This form is for values that can be summed as they are.
template <typename Field>
auto throughLattice(std::span<const dvec2> points, double spacingUnits, double cellUnits, Field field) {
    return throughLattice(points, spacingUnits, cellUnits, field,
                          [](auto& sum, const auto& value, float weight) { sum += value * weight; });
}

}  // namespace verdure
