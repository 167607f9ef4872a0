#pragma once

#include <algorithm>
#include <deque>

#include "render/core/math.hpp"
#include "render/core/slot_table.hpp"

namespace verdure::service {

/// Where a picture is seen from. Pictures from nearby need mostly the same tiles.
struct Vantage {
    uint64_t sceneRevision = 0;
    dvec3 eye{0};

    bool isNear(const Vantage& other) const {
        constexpr double kNearMetres = 1000;
        return sceneRevision == other.sceneRevision && glm::distance(eye, other.eye) < kNearMetres;
    }
};

/// The places from which a GPU's worker has drawn lately, and whose tiles it therefore still holds.
class RecentPlaces {
public:
    bool has(const Vantage& vantage) const {
        return std::ranges::any_of(vantages_, [&](const Vantage& other) { return vantage.isNear(other); });
    }

    void add(const Vantage& vantage) {
        std::erase_if(vantages_, [&](const Vantage& other) { return vantage.isNear(other); });
        vantages_.push_front(vantage);
        if (vantages_.size() > kCallsInManySlots) vantages_.pop_back();
    }

private:
    std::deque<Vantage> vantages_;
};

}  // namespace verdure::service
