// What neighbouring plants have in common, beyond the age and cover of their stand.
#pragma once

#include <span>
#include <vector>

#include "render/core/hash.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// All but the mortality are uniform from 0 to 1 over a landscape, so that they change no mean.
struct StandHistory {
    float kin;        ///< Which of the stand's species has seeded this grove.
    float mortality;  ///< Multiplies the share of dead trees. Its mean is 1.
    float lateness;   ///< How late the autumn comes.
    float hue;
};

std::vector<StandHistory> historiesAt(const Scene& scene, std::span<const dvec2> points);

/// A plant's own value within `spread` of its neighbours'. Folding at the ends keeps it uniform.
inline float scatteredAbout(float shared, float spread, float chance) {
    return 1 - std::abs(1 - std::abs(shared + spread * (2 * chance - 1)));
}

/// See shaders/traits.h.
uint32_t drawTraits(const StandHistory& history, bool withered, Random& random);

}  // namespace verdure
