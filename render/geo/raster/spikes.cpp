#include "render/geo/raster/spikes.hpp"

namespace verdure {
namespace {

/// A surface model holds trees and masts, and few of those are taller.
constexpr double kLowestSpikeMetres = 100;
/// No summit falls away so steeply on every side.
constexpr double kSteepestRise = 2.5;

/// The heights on the square ring round a cell, in ascending order.
std::vector<float> ringAround(const Grid<float>& heights, ivec2 cell, int ringCells) {
    const ivec2 first = glm::max(cell - ringCells, 0);
    const ivec2 last = glm::min(cell + ringCells, heights.size() - 1);
    std::vector<float> ring;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const bool onRing = std::max(std::abs(x - cell.x), std::abs(y - cell.y)) == ringCells;
            if (onRing && !std::isnan(heights.at(x, y))) ring.push_back(heights.at(x, y));
        }
    }
    std::ranges::sort(ring);
    return ring;
}

/// The ring's highest and lowest cells are passed over, since they may be spikes too.
bool isSpike(const Grid<float>& heights, ivec2 cell, int ringCells, float leastMetres) {
    constexpr size_t kCellsAtCorner = 5;
    const std::vector<float> ring = ringAround(heights, cell, ringCells);
    if (ring.size() < kCellsAtCorner) return false;
    const float low = ring[1];
    const float high = ring[ring.size() - 2];
    const float own = heights.at(cell.x, cell.y);
    return std::max(own - high, low - own) > std::max(leastMetres, 2 * (high - low));
}

/// Those that are at most `ringCells` wide.
size_t voidSpikesWithin(int ringCells, Grid<float>& heights, double spacingMetres) {
    const auto leastMetres =
        static_cast<float>(std::max(kLowestSpikeMetres, kSteepestRise * ringCells * spacingMetres));
    std::vector<ivec2> spikes;
    for (int y = 0; y < heights.height(); ++y) {
        const float* row = &heights.at(0, y);
        for (int x = 0; x < heights.width(); ++x) {
            const auto differs = [&](int other) { return std::abs(row[x] - row[other]) > leastMetres; };
            const bool standsOut =
                differs(std::max(x - ringCells, 0)) || differs(std::min(x + ringCells, heights.width() - 1));
            if (standsOut && isSpike(heights, {x, y}, ringCells, leastMetres)) spikes.emplace_back(x, y);
        }
    }
    for (const ivec2 cell : spikes) heights.at(cell.x, cell.y) = std::numeric_limits<float>::quiet_NaN();
    return spikes.size();
}

}  // namespace

size_t voidSpikes(Grid<float>& heights, double spacingMetres) {
    const size_t wide = voidSpikesWithin(4, heights, spacingMetres);
    return wide + voidSpikesWithin(2, heights, spacingMetres);
}

}  // namespace verdure
