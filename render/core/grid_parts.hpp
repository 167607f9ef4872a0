// Sets of a grid's cells, and their connected parts. Cells that meet at a corner are connected.
#pragma once

#include <array>

#include "render/core/grid.hpp"

namespace verdure {

using GridCells = std::vector<ivec2>;

/// The four that share a side come first.
constexpr std::array<ivec2, 8> kNeighbourSteps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

inline bool isInGrid(ivec2 cell, ivec2 size) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
}

inline bool isOnBorder(ivec2 cell, ivec2 size) {
    return !isInGrid(cell - 1, size - 2);
}

template <typename Visit>
void visitNeighbours(ivec2 cell, ivec2 size, Visit visit) {
    for (const ivec2 step : kNeighbourSteps) {
        if (isInGrid(cell + step, size)) visit(cell + step);
    }
}

template <typename Test>
GridCells cellsWhere(ivec2 size, Test test) {
    GridCells cells;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (test(x, y)) cells.emplace_back(x, y);
        }
    }
    return cells;
}

template <typename T>
std::vector<T> valuesAt(const Grid<T>& grid, const GridCells& cells) {
    std::vector<T> values;
    values.reserve(cells.size());
    for (const ivec2 cell : cells) values.push_back(grid.at(cell.x, cell.y));
    return values;
}

template <typename T>
void fillCells(Grid<T>& grid, const GridCells& cells, std::type_identity_t<T> value) {
    for (const ivec2 cell : cells) grid.at(cell.x, cell.y) = value;
}

/// Splits sets of cells of one grid, at a cost that follows the set and not the grid.
class PartFinder {
public:
    explicit PartFinder(ivec2 size) : marks_(size, 0) {}

    std::vector<GridCells> partsOf(const GridCells& cells);

private:
    Grid<uint8_t> marks_;
};

/// The distance from each cell to the nearest of `cells`. With none, it is the sum of the grid's sides.
Grid<float> distancesTo(const GridCells& cells, ivec2 size);

}  // namespace verdure
