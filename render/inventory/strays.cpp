#include "render/inventory/strays.hpp"

#include <algorithm>

#include "render/core/statistics.hpp"

namespace verdure {
namespace {

/// The middle of most of the trees, and the distance from it within which three in four stand.
struct Spread {
    dvec2 middle;
    double radius;
};

Spread spreadOf(std::span<const ListedTree> trees) {
    constexpr size_t kMostSamples = 10'000;
    std::vector<double> xs, ys, distances;
    for (size_t index = 0; index < trees.size(); index += trees.size() / kMostSamples + 1) {
        if (trees[index].at == dvec2(0)) continue;
        xs.push_back(trees[index].at.x);
        ys.push_back(trees[index].at.y);
    }
    const dvec2 middle(quantileOf(xs, 0.5), quantileOf(ys, 0.5));
    for (size_t index = 0; index < xs.size(); ++index)
        distances.push_back(glm::distance(middle, dvec2(xs[index], ys[index])));
    return {middle, quantileOf(distances, 0.74)};
}

}  // namespace

std::vector<size_t> straysAmong(std::span<const ListedTree> trees, double metresPerUnit) {
    constexpr double kFarRadii = 30;
    constexpr double kFarMetres = 5'000;
    constexpr double kElsewhereMetres = 200'000;
    const Spread spread = spreadOf(trees);
    const auto isBeyond = [&](dvec2 at, double metres) {
        const dvec2 offset = at - spread.middle;
        return glm::dot(offset, offset) > square(std::max(kFarRadii * spread.radius, metres / metresPerUnit));
    };
    // This needs no unit, so it also holds for degrees that have no CRS yet.
    const bool zeroIsFar =
        spread.radius > 0 && glm::length(spread.middle) > square(kFarRadii) * spread.radius;
    std::vector<size_t> zeros, elsewhere, far;
    for (size_t index = 0; index < trees.size(); ++index) {
        const dvec2 at = trees[index].at;
        if (!isBeyond(at, kFarMetres) && !(at == dvec2(0) && zeroIsFar)) continue;
        (at == dvec2(0) ? zeros : (isBeyond(at, kElsewhereMetres) ? elsewhere : far)).push_back(index);
    }
    // A second small plot may lie some kilometres off, so only the odd tree at that distance is a stray.
    constexpr size_t kMostFar = 3;
    std::vector<size_t> strays = std::move(zeros);
    if (far.size() <= std::min(kMostFar, trees.size() / 20))
        strays.insert(strays.end(), far.begin(), far.end());
    if (elsewhere.size() <= std::max<size_t>(1, trees.size() / 20))
        strays.insert(strays.end(), elsewhere.begin(), elsewhere.end());
    std::ranges::sort(strays);
    return strays;
}

}  // namespace verdure
