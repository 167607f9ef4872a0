#include "render/geo/raster/overview_check.hpp"

namespace verdure {
namespace {

constexpr int kWindowPixels = 256;
constexpr size_t kMostWindows = 8;

bool areSame(float one, float other) {
    return one == other || (std::isnan(one) && std::isnan(other));
}

/// The pixels that lie between two unlike cells of the sample.
std::vector<ivec2> edgesIn(const Grid<float>& sample, ivec2 size) {
    std::vector<ivec2> edges;
    const dvec2 stride = dvec2(size) / dvec2(sample.size());
    for (int y = 0; y < sample.height(); ++y) {
        for (int x = 0; x < sample.width(); ++x) {
            if (!areSame(sample.at(x, y), sample.clamped(x + 1, y)))
                edges.emplace_back(dvec2(x + 1, y + 0.5) * stride);
            if (!areSame(sample.at(x, y), sample.clamped(x, y + 1)))
                edges.emplace_back(dvec2(x + 0.5, y + 1) * stride);
        }
    }
    return edges;
}

/// It looks a cell further on each side, since an overview's grid may be shifted against the window's.
bool occursUnder(const Grid<float>& pixels, ivec2 cell, int stride, float value) {
    for (int y = (cell.y - 1) * stride; y < (cell.y + 2) * stride; ++y) {
        for (int x = (cell.x - 1) * stride; x < (cell.x + 2) * stride; ++x) {
            if (areSame(pixels.at(x, y), value)) return true;
        }
    }
    return false;
}

bool interpolatesIn(ivec2 origin, ivec2 extent, const ReadWindow& read) {
    const Grid<float> pixels = read({origin, extent, extent});
    for (int stride = 2; 3 * stride <= std::min(extent.x, extent.y); stride *= 2) {
        const Grid<float> coarse = read({origin, extent / stride * stride, extent / stride});
        for (int y = 1; y + 1 < coarse.height(); ++y) {
            for (int x = 1; x + 1 < coarse.width(); ++x) {
                if (!occursUnder(pixels, {x, y}, stride, coarse.at(x, y))) return true;
            }
        }
    }
    return false;
}

}  // namespace

bool coarseReadsInterpolate(const Grid<float>& sample, ivec2 size, const ReadWindow& read) {
    const std::vector<ivec2> edges = edgesIn(sample, size);
    const ivec2 extent = glm::min(size, kWindowPixels);
    const size_t windows = std::min(edges.size(), kMostWindows);
    for (size_t window = 0; window < windows; ++window) {
        const ivec2 middle = edges[(2 * window + 1) * edges.size() / (2 * windows)];
        if (interpolatesIn(glm::clamp(middle - extent / 2, ivec2(0), size - extent), extent, read))
            return true;
    }
    return false;
}

}  // namespace verdure
