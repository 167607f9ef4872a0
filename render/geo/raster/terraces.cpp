// Smooths at ever wider scales, and keeps at each place the widest that would still round to the data
// (after Lepski's rule for the width of a kernel). Rough ground fits none, and so stays as it is.
#include "render/geo/raster/terraces.hpp"

#include <numeric>
#include "render/core/lanes.hpp"

namespace verdure {
namespace {

using Kernel = std::vector<float>;  ///< From the centre outwards.

constexpr int kScales = 4;
constexpr float kFinestSigmaCells = 0.8F;
/// Of a step. Just under a half, so that the result rounds to the data whichever way ties go.
constexpr float kMostShift = 0.48F;
/// The mean excess over half a step, in steps, at which a scale starts to be doubted and is refused.
constexpr float kDoubtedMisfit = 0.01F;
constexpr float kRefusedMisfit = 0.05F;

Kernel gaussian(float sigmaCells, int radius) {
    Kernel weights(radius + 1);
    for (int cell = 0; cell <= radius; ++cell)
        weights[cell] = std::exp(-0.5F * square(static_cast<float>(cell) / sigmaCells));
    const float sum = 2 * std::accumulate(weights.begin(), weights.end(), 0.0F) - weights[0];
    for (float& weight : weights) weight /= sum;
    return weights;
}

int smoothingRadius(int scale) {
    return 3 << scale;
}

/// Tukey's twicing: unlike a plain Gaussian, it neither lowers hills nor fills valleys.
Kernel smoothingKernel(int scale) {
    const float sigmaCells = std::ldexp(kFinestSigmaCells, scale);
    Kernel weights = gaussian(sigmaCells, smoothingRadius(scale));
    const Kernel twice = gaussian(std::numbers::sqrt2_v<float> * sigmaCells, smoothingRadius(scale));
    std::ranges::transform(weights, twice, weights.begin(), [](float a, float b) { return 2 * a - b; });
    return weights;
}

constexpr int kMisfitRadius = 4;

/// Filters down the columns, and transposes. Summing differences keeps level ground exactly level.
VERDURE_WIDEST_VECTORS Grid<float> filteredAndTurned(const Grid<float>& cells, const Kernel& kernel) {
    Grid<float> turned({cells.height(), cells.width()});
    std::vector<float> sums(cells.width());
    for (int y = 0; y < cells.height(); ++y) {
        const float* centre = &cells.at(0, y);
        std::ranges::fill(sums, 0.0F);
        for (int away = 1; away < static_cast<int>(kernel.size()); ++away) {
            const float* above = &cells.clamped(0, y - away);
            const float* below = &cells.clamped(0, y + away);
            for (size_t x = 0; x < sums.size(); ++x)
                sums[x] += kernel[away] * ((above[x] - centre[x]) + (below[x] - centre[x]));
        }
        for (int x = 0; x < cells.width(); ++x) turned.at(y, x) = centre[x] + sums[x];
    }
    return turned;
}

Grid<float> filtered(const Grid<float>& cells, const Kernel& kernel) {
    return filteredAndTurned(filteredAndTurned(cells, kernel), kernel);
}

Grid<float> misfitOf(const Grid<float>& smooth, const Grid<float>& rounded, float step) {
    Grid<float> excess(rounded.size());
    std::ranges::transform(smooth.values(), rounded.values(), excess.values().begin(),
                           [&](float a, float b) { return std::max(std::abs(a - b) / step - 0.5F, 0.0F); });
    return filtered(excess, gaussian(0.5F * kMisfitRadius, kMisfitRadius));
}

}  // namespace

int terraceReachCells(int level) {
    return level < kScales ? smoothingRadius(kScales - 1 - level) + kMisfitRadius : 0;
}

Grid<float> withoutTerraces(const Grid<float>& rounded, float step, int level) {
    Grid<float> heights = rounded;
    for (int scale = 0; scale < kScales - level; ++scale) {
        const Grid<float> smooth = filtered(rounded, smoothingKernel(scale));
        const Grid<float> misfit = misfitOf(smooth, rounded, step);
        for (size_t index = 0; index < heights.values().size(); ++index) {
            const float trust = 1 - glm::smoothstep(kDoubtedMisfit, kRefusedMisfit, misfit.values()[index]);
            heights.values()[index] += trust * (smooth.values()[index] - heights.values()[index]);
        }
    }
    std::ranges::transform(heights.values(), rounded.values(), heights.values().begin(),
                           [&](float height, float data) {
                               return std::clamp(height, data - kMostShift * step, data + kMostShift * step);
                           });
    return heights;
}

}  // namespace verdure
