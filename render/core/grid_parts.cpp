#include "render/core/grid_parts.hpp"

#include <utility>

#include "render/core/distance_transform.hpp"

namespace verdure {

std::vector<GridCells> PartFinder::partsOf(const GridCells& cells) {
    fillCells(marks_, cells, 1);
    std::vector<GridCells> parts;
    for (const ivec2 start : cells) {
        if (std::exchange(marks_.at(start.x, start.y), 0) == 0) continue;
        GridCells& part = parts.emplace_back(1, start);
        for (size_t index = 0; index < part.size(); ++index) {
            visitNeighbours(part[index], marks_.size(), [&](ivec2 next) {
                if (std::exchange(marks_.at(next.x, next.y), 0) != 0) part.push_back(next);
            });
        }
    }
    return parts;
}

Grid<float> distancesTo(const GridCells& cells, ivec2 size) {
    Grid<float> distances(size, static_cast<float>(size.x + size.y));
    fillCells(distances, cells, 0);
    spreadDistances(distances);
    return distances;
}

}  // namespace verdure
