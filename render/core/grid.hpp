#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

/// A rectangle of values, row by row.
template <typename T>
class Grid {
public:
    Grid() = default;
    explicit Grid(ivec2 size, const T& fill = T{})
        : size_(size), values_(static_cast<size_t>(size.x) * static_cast<size_t>(size.y), fill) {}

    ivec2 size() const { return size_; }
    int width() const { return size_.x; }
    int height() const { return size_.y; }
    size_t bytes() const { return values_.size() * sizeof(T); }
    std::vector<T>& values() { return values_; }
    const std::vector<T>& values() const { return values_; }

    T& at(int x, int y) { return values_[static_cast<size_t>(y) * size_.x + x]; }
    const T& at(int x, int y) const { return values_[static_cast<size_t>(y) * size_.x + x]; }
    const T& clamped(int x, int y) const {
        return at(std::clamp(x, 0, size_.x - 1), std::clamp(y, 0, size_.y - 1));
    }

    /// Value (x, y) lies at the whole coordinates (x, y); the edges extend outwards.
    [[gnu::always_inline]] T bilinear(vec2 point) const {
        const vec2 floored = glm::floor(point);
        const vec2 f = point - floored;
        const ivec2 cell(floored);
        return glm::mix(glm::mix(clamped(cell.x, cell.y), clamped(cell.x + 1, cell.y), f.x),
                        glm::mix(clamped(cell.x, cell.y + 1), clamped(cell.x + 1, cell.y + 1), f.x), f.y);
    }

    /// The same, but quicker, for a point that has a value on every side of it.
    T bilinearInside(vec2 point) const {
        const ivec2 cell(point);
        const vec2 f = point - vec2(cell);
        const T* south = &at(cell.x, cell.y);
        const T* north = south + size_.x;
        const auto mix = [](const T& from, const T& to, float share) {
            return from * (1 - share) + to * share;
        };
        return mix(mix(south[0], south[1], f.x), mix(north[0], north[1], f.x), f.y);
    }

    bool operator==(const Grid&) const = default;

private:
    ivec2 size_{0};
    std::vector<T> values_;
};

}  // namespace verdure
