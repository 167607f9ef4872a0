#pragma once

#include <algorithm>
#include <deque>

#include "render/core/math.hpp"

namespace verdure::service {

/// The places from which a GPU's worker has drawn lately, and whose tiles it therefore still holds.
class RecentPlaces {
public:
    bool has(const dvec3& eye) const {
        return std::ranges::any_of(eyes_, [&](const dvec3& other) { return areNear(eye, other); });
    }

    void add(const dvec3& eye) {
        std::erase_if(eyes_, [&](const dvec3& other) { return areNear(eye, other); });
        eyes_.push_front(eye);
        if (eyes_.size() > kMostPlaces) eyes_.pop_back();
    }

private:
    /// A GPU has room for the tiles of about this many pictures: see SpareSlots.
    static constexpr size_t kMostPlaces = 3;

    static bool areNear(const dvec3& first, const dvec3& second) {
        constexpr double kNearMetres = 1000;
        return glm::distance(first, second) < kNearMetres;
    }

    std::deque<dvec3> eyes_;
};

}  // namespace verdure::service
