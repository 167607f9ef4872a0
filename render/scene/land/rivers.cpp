// A river's surface is the morphological opening of the land under it: the lowest height nearby, and then the
// highest of those. That keeps an even fall, and removes whatever rises and falls again within its reach.
#include "render/scene/land/rivers.hpp"

namespace verdure {
namespace {

constexpr int kLongestReachCells = 48;

/// Gives each cell the lowest or the highest level among itself and its wet neighbours, so many times.
template <typename Choose>
void spreadExtreme(const GridCells& river, int times, Grid<float>& levels, Choose choose) {
    std::vector<float> next(river.size());
    for (int time = 0; time < times; ++time) {
        std::ranges::transform(river, next.begin(), [&](ivec2 cell) {
            float extreme = levels.at(cell.x, cell.y);
            // A comparison with the NaN of a dry cell is false, which keeps the first argument.
            visitNeighbours(cell, levels.size(),
                            [&](ivec2 other) { extreme = choose(extreme, levels.at(other.x, other.y)); });
            return extreme;
        });
        for (size_t index = 0; index < river.size(); ++index)
            levels.at(river[index].x, river[index].y) = next[index];
    }
}

void levelRiver(const WaterGrid& water, const GridCells& river, Grid<float>& levels) {
    // A band's area over the length of its two shores is half its width.
    const auto shore = std::ranges::count_if(river, [&](ivec2 cell) { return water.onShore(cell); });
    const float widthCells =
        2 * static_cast<float>(river.size()) / static_cast<float>(std::max<ptrdiff_t>(shore, 1));
    const int reach = std::min(static_cast<int>(1.5F * widthCells + 2 * water.blurCells), kLongestReachCells);
    for (const ivec2 cell : river) levels.at(cell.x, cell.y) = water.heights.at(cell.x, cell.y);
    spreadExtreme(river, reach, levels, [](float own, float other) { return std::min(own, other); });
    spreadExtreme(river, reach, levels, [](float own, float other) { return std::max(own, other); });
    // A lake upstream has spread its own level too.
    for (const ivec2 cell : river)
        levels.at(cell.x, cell.y) = std::min(levels.at(cell.x, cell.y), water.heights.at(cell.x, cell.y));
}

}  // namespace

void levelRivers(const WaterGrid& water, const GridCells& rivers, Grid<float>& levels) {
    for (const GridCells& river : PartFinder(levels.size()).partsOf(rivers)) levelRiver(water, river, levels);
}

}  // namespace verdure
