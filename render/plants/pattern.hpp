// Precomputed Poisson-disk patterns for one quad of plants, after Proland, with two differences.
// They are progressive: the first n points are well spaced for any n, so a point's index is its rank.
// And all share their border points, so any two keep their spacing side by side.
#pragma once

#include <array>
#include <cstdint>

#include "render/core/math.hpp"

namespace verdure {

constexpr int kPlantLevel = 17;  ///< Of the quads on which trees are placed.
constexpr float kPlantQuadMetres = 64;
constexpr int kPatternPoints = 1024;  ///< 2,500 to the hectare.

/// Metres from the quad's south-west corner.
using Pattern = std::array<vec2, kPatternPoints>;

const Pattern& patternFor(uint32_t quadHash);

/// No point of an earlier rank, in this quad or the next, is nearer than this.
float spacingMetresAtRank(int rank);

}  // namespace verdure
