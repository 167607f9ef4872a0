#include "render/inventory/tally/rounding.hpp"

#include <algorithm>
#include <vector>

namespace verdure {
namespace {

constexpr double kCloseEnough = 0.003;
constexpr size_t kMostCandidates = 128;
constexpr int kMostSwaps = 32;

dvec2 errorsOf(Stocking stocking, Stocking wanted) {
    return glm::abs(stocking - wanted) / glm::max(wanted, 1e-12);
}

/// What rounding a count the other way would change. Null stands for no count.
Stocking changeBy(const Rounding* count) {
    return count == nullptr ? Stocking(0) : (count->up ? -1.0 : 1.0) * Stocking(1, count->basalSquareMetres);
}

/// Rounds one or two of the candidates the other way. It is false if no such change helps.
bool improve(std::span<Rounding* const> candidates, Stocking& stocking, Stocking wanted) {
    double least = glm::length(errorsOf(stocking, wanted));
    std::array<Rounding*, 2> best{};
    for (size_t first = 0; first < candidates.size(); ++first) {
        for (size_t second = first; second < candidates.size(); ++second) {
            const std::array pair{candidates[first], second == first ? nullptr : candidates[second]};
            const double error =
                glm::length(errorsOf(stocking + changeBy(pair[0]) + changeBy(pair[1]), wanted));
            if (error < least) std::tie(least, best) = std::pair(error, pair);
        }
    }
    for (Rounding* count : best) {
        stocking += changeBy(count);
        if (count != nullptr) count->up = !count->up;
    }
    return best[0] != nullptr;
}

}  // namespace

double errorOf(Stocking stocking, Stocking wanted) {
    const dvec2 errors = errorsOf(stocking, wanted);
    return std::max(errors.x, errors.y);
}

Stocking roundTogether(std::span<Rounding> counts, Stocking roundedDown, Stocking wanted) {
    std::vector<Rounding*> bySize;
    for (Rounding& count : counts) bySize.push_back(&count);
    std::ranges::stable_sort(bySize, std::greater(), &Rounding::basalSquareMetres);

    // Each count hands its remainder on to the next smaller trees, so that every size keeps its share.
    Stocking stocking = roundedDown;
    double remainder = 0;
    for (Rounding* count : bySize) {
        remainder += count->fraction;
        if (!count->settled) count->up = remainder >= 0.5;
        if (count->up) stocking -= changeBy(count);
        remainder -= count->up ? 1 : 0;
    }

    std::erase_if(bySize, [](const Rounding* count) { return count->settled; });
    std::vector<Rounding*> candidates;
    for (size_t index = 0; index < bySize.size(); index += 1 + bySize.size() / kMostCandidates)
        candidates.push_back(bySize[index]);
    for (int swap = 0; swap < kMostSwaps && errorOf(stocking, wanted) > kCloseEnough; ++swap) {
        if (!improve(candidates, stocking, wanted)) break;
    }
    return stocking;
}

}  // namespace verdure
