#include "render/geo/raster/raster_summary.hpp"

#include <fmt/core.h>

#include <array>

#include "render/core/distance_transform.hpp"
#include "render/core/error.hpp"

namespace verdure {
namespace {

constexpr int kMaxSummaryCells = 1024;
constexpr float kFar = 1e6F;

int summaryLevel(ivec2 size) {
    int level = 0;
    while (std::max(size.x, size.y) >> level > kMaxSummaryCells) ++level;
    return level;
}

Grid<uint8_t> voidsReachingBorder(const Grid<float>& cells) {
    Grid<uint8_t> reached(cells.size(), 0);
    std::vector<ivec2> pending;
    const auto visit = [&](ivec2 cell) {
        cell = glm::clamp(cell, ivec2(0), cells.size() - 1);
        if (reached.at(cell.x, cell.y) != 0 || !std::isnan(cells.at(cell.x, cell.y))) return;
        reached.at(cell.x, cell.y) = 1;
        pending.push_back(cell);
    };
    for (int along = 0; along < std::max(cells.width(), cells.height()); ++along) {
        for (const ivec2 cell :
             {ivec2(along, 0), {along, cells.height()}, {0, along}, {cells.width(), along}})
            visit(cell);
    }
    while (!pending.empty()) {
        const ivec2 cell = pending.back();
        pending.pop_back();
        for (const ivec2 step : {ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) visit(cell + step);
    }
    return reached;
}

/// Distance to the nearest cell that equals `wanted`.
Grid<float> distanceTo(const Grid<uint8_t>& mask, uint8_t wanted) {
    Grid<float> distance(mask.size());
    std::transform(mask.values().begin(), mask.values().end(), distance.values().begin(),
                   [&](uint8_t cell) { return cell == wanted ? 0 : kFar; });
    spreadDistances(distance);
    return distance;
}

Grid<float> signedDistanceOf(const Grid<uint8_t>& outside) {
    Grid<float> distance = distanceTo(outside, 0);
    const Grid<float> depth = distanceTo(outside, 1);
    std::transform(distance.values().begin(), distance.values().end(), depth.values().begin(),
                   distance.values().begin(),
                   [](float out, float in) { return out > 0 ? out - 0.5F : 0.5F - in; });
    return distance;
}

}  // namespace

RasterSummary::RasterSummary(const RasterFile& file) : size_(file.size()), level_(summaryLevel(file.size())) {
    const Grid<float>& cells = cells_ = file.read(level_, {0, 0}, ((file.size() - 1) >> level_) + 1, &spikes);
    std::vector<float> valid;
    std::copy_if(cells.values().begin(), cells.values().end(), std::back_inserter(valid),
                 [](float value) { return !std::isnan(value); });
    if (valid.empty()) {
        throw InputError(fmt::format("{}: every cell is nodata, or outside {} to {}", file.path().string(),
                                     file.validRange().low, file.validRange().high));
    }

    dvec3 sums(0);
    for (const double value : valid) sums += dvec3(value, square(value), value > 0 ? 1 : 0);
    const dvec3 means = sums / static_cast<double>(valid.size());
    low = *std::min_element(valid.begin(), valid.end());
    high = *std::max_element(valid.begin(), valid.end());
    mean = static_cast<float>(means.x);
    deviation = static_cast<float>(std::sqrt(std::max(0.0, means.y - square(means.x))));
    positiveShare = static_cast<float>(means.z);
    voidShare = 1 - static_cast<float>(valid.size()) / static_cast<float>(cells.values().size());
    signedDistance_ = signedDistanceOf(voidsReachingBorder(cells));
}

float RasterSummary::cellsOutside(dvec2 pixel) const {
    const dvec2 beyond = glm::max(-pixel, pixel - size_);
    const double outsideEdges = glm::length(glm::max(beyond, 0.0));
    const double toEdges = outsideEdges + std::min(std::max(beyond.x, beyond.y), 0.0);
    const double step = 1 << level_;
    const double toVoids = step * signedDistance_.bilinear(glm::clamp(pixel, dvec2(0), size_) / step - 0.5);
    return static_cast<float>(std::max(toEdges, toVoids + outsideEdges));
}

[[gnu::flatten]] std::vector<float> RasterSummary::cellsOutside(std::span<const dvec2> pixels) const {
    std::vector<float> cells(pixels.size());
    std::ranges::transform(pixels, cells.begin(), [&](dvec2 pixel) { return cellsOutside(pixel); });
    return cells;
}

dvec2 RasterSummary::cellsOutsideOver(const Box2& pixels) const {
    // A step of one cell changes the interpolated distance by at most 1.42, and the way to the edges by 1.
    constexpr double kSteepest = 1.75;
    const double middle = cellsOutside(pixels.centre());
    const double radius = glm::length(pixels.size()) / 2;
    return middle + dvec2(-radius, radius) * kSteepest;
}

}  // namespace verdure
