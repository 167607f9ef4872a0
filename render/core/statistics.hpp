#pragma once

#include <algorithm>
#include <vector>

namespace verdure {

/// The value below which a `share` of the values lie; 0 if there are none. None may be NaN.
template <typename Number>
Number quantileOf(std::vector<Number> values, double share) {
    if (values.empty()) return 0;
    const auto rank = static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
    const auto wanted = values.begin() + std::min(rank, std::ssize(values) - 1);
    std::ranges::nth_element(values, wanted);
    return *wanted;
}

/// In ascending order, each once. None may be NaN.
inline std::vector<float> distinctOf(std::vector<float> values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

}  // namespace verdure
