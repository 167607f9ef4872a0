#include "render/scene/land/cover_scale.hpp"

#include <map>

#include "render/core/statistics.hpp"

namespace verdure {
namespace {

/// Resampling and regression carry a fraction a little past 1.
constexpr float kHighestFraction = 1.25F;

/// Codes for water, cloud and the like are a few values, whereas the top of a scale is many.
void dropCodesAbove(float limit, std::vector<float>& values) {
    constexpr size_t kMostCodes = 6;
    constexpr size_t kValuesPerStray = 50;  // Resampling blends codes with their neighbours.
    std::map<float, size_t> counts;
    for (const float value : values) {
        if (value > limit) ++counts[value];
    }
    std::vector<size_t> commonest;
    commonest.reserve(counts.size());
    for (const auto& [value, count] : counts) commonest.push_back(count);
    std::ranges::sort(commonest, std::greater());
    size_t others = 0;
    for (size_t rank = kMostCodes; rank < commonest.size(); ++rank) others += commonest[rank];
    if (others * kValuesPerStray <= values.size())
        std::erase_if(values, [&](float value) { return value > limit; });
}

}  // namespace

ValidRange coverRange(double fullValue) {
    return {0, fullValue == 1 ? kHighestFraction : static_cast<float>(fullValue)};
}

CoverScale likelyCoverScale(const RasterFile& cover) {
    std::vector<float> values = cover.sample().values();
    std::erase_if(values, [](float value) { return !(value > 0 && value <= kFullCoverValues.high); });
    dropCodesAbove(100, values);
    const float highest = quantileOf(values, 1);
    const bool whole = std::ranges::all_of(values, [](float value) { return value == std::round(value); });
    if (highest <= 1 || (!whole && quantileOf(values, 0.99) <= kHighestFraction)) return {{1}, highest};
    if (highest <= 100) return {{100}, highest};
    // A scale that ends with its byte has values all the way up to there.
    const std::vector<float> distinct = distinctOf(values);
    if (highest == 255 &&
        std::ranges::count_if(distinct, [](float value) { return value > 200 && value < 250; }) > 5)
        return {{255}, highest};
    const double decade = std::min(std::pow(10, std::ceil(std::log10(highest))), kFullCoverValues.high);
    return {{highest <= 255 ? 255 : decade, 100}, highest};
}

double fullValueOfPercent(const std::filesystem::path& cover) {
    const CoverScale scale = likelyCoverScale(RasterFile(cover, coverRange(kFullCoverValues.high)));
    return scale.highest > 1 && scale.fullValues.size() == 1 ? scale.fullValues.front() : 100;
}

}  // namespace verdure
