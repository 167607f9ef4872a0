// A tree list that holds several years is one scene, which shows one survey at a time. See docs/trees.md.
#pragma once

#include <functional>

#include "render/scene/scene.hpp"

namespace verdure {

/// All that differs in a scene from one survey to the next.
struct Survey {
    std::shared_ptr<const Inventory> inventory;
    std::vector<SpeciesShare>
        mix;                 ///< The forest's. Its species and their order are the same in every survey.
    double heightScale = 1;  ///< The forest's.
    std::shared_ptr<const LandLayer> surroundings;

    size_t bytes() const;
};

struct Surveys {
    std::vector<int> years;  ///< There are two or more, in ascending order.
    size_t bytes = 0;        ///< Of the rows from which the surveys are made.
    /// Makes the survey of one of the `years` when it is first asked for. It is safe across threads.
    std::function<std::shared_ptr<const Survey>(int year)> open;
};

/// Gives a copy of a scene the latest survey at or before a year, or else the first, and the revision that
/// goes with it. `dataYear` becomes the nearest year from the first survey to the last. A scene with no
/// surveys is unchanged.
void adoptSurvey(Scene& copy, int year);

}  // namespace verdure
