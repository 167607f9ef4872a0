#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

/// Remembers a field's values at the last batch of points, since one layer after another asks for the same
/// ones. Each thread needs its own.
template <typename Value>
class LastBatch {
public:
    /// `source` is what the field is read from. `compute` must not use this object.
    template <typename Source, typename Compute>
    std::vector<Value> get(const std::shared_ptr<Source>& source, std::span<const dvec2> points,
                           double spacingMetres, Compute compute) {
        constexpr size_t kMostKeptPoints = 8192;
        if (points.size() > kMostKeptPoints) return compute();
        if (source_.lock() != source || spacingMetres != spacingMetres_ ||
            !std::ranges::equal(points, points_)) {
            values_ = compute();
            source_ = source;
            spacingMetres_ = spacingMetres;
            points_.assign(points.begin(), points.end());
        }
        return values_;
    }

private:
    std::weak_ptr<const void> source_;
    double spacingMetres_ = 0;
    std::vector<dvec2> points_;
    std::vector<Value> values_;
};

}  // namespace verdure
