#include "render/bake/mip_chain.hpp"

#include "render/core/lanes.hpp"

namespace verdure {
namespace {

template <typename T>
Grid<T> halved(const Grid<T>& fine) {
    Grid<T> coarse(fine.size() / 2);
    for (int y = 0; y < coarse.height(); ++y) {
        for (int x = 0; x < coarse.width(); ++x) {
            coarse.at(x, y) = 0.25F * (fine.at(2 * x, 2 * y) + fine.at(2 * x + 1, 2 * y) +
                                       fine.at(2 * x, 2 * y + 1) + fine.at(2 * x + 1, 2 * y + 1));
        }
    }
    return coarse;
}

/// Pull and push (Gortler et al. 1996). Returns the means of this level and all coarser ones, coarsest first.
std::vector<Image> filledMeans(const WeightedGrid& level, const std::function<vec4(vec4)>& toUnitRange) {
    std::vector<Image> levels;
    if (level.sums.width() > 1)
        levels = filledMeans({halved(level.sums), halved(level.weights)}, toUnitRange);
    Image means(level.sums.size(), quantised(toUnitRange(vec4(0))));
    for (int y = 0; y < means.height(); ++y) {
        for (int x = 0; x < means.width(); ++x) {
            if (level.weights.at(x, y) > 0) {
                means.at(x, y) =
                    quantised(lanesOf(toUnitRange(level.sums.at(x, y) / level.weights.at(x, y))));
            } else if (!levels.empty()) {
                means.at(x, y) = levels.back().at(x / 2, y / 2);
            }
        }
    }
    levels.push_back(std::move(means));
    return levels;
}

}  // namespace

WeightedGrid halved(const WeightedGrid& fine) {
    return {halved(fine.sums), halved(fine.weights)};
}

std::vector<u8vec4> meanMips(const WeightedGrid& finest, int mips,
                             const std::function<vec4(vec4)>& toUnitRange) {
    const std::vector<Image> levels = filledMeans(finest, toUnitRange);
    std::vector<u8vec4> texels;
    texels.reserve(finest.sums.values().size() * 4 / 3);
    for (auto level = levels.rbegin(); level != levels.rbegin() + mips; ++level)
        texels.insert(texels.end(), level->values().begin(), level->values().end());
    return texels;
}

std::vector<uint8_t> coverageMips(const Grid<float>& finest, int mips) {
    std::vector<uint8_t> texels;
    Grid<float> level = finest;
    for (int mip = 0; mip < mips; ++mip, level = halved(level)) {
        for (const float share : level.values()) texels.push_back(quantised(Floats{} + share).x);
    }
    return texels;
}

}  // namespace verdure
