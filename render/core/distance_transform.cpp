#include "render/core/distance_transform.hpp"

namespace verdure {

// A chamfer in two sweeps (Borgefors 1986).
void spreadDistances(Grid<float>& distance) {
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (int y = 0; y < distance.height(); ++y) {
            for (int x = 0; x < distance.width(); ++x) {
                const float straight = std::min(distance.clamped(x - 1, y), distance.clamped(x, y - 1));
                const float diagonal =
                    std::min(distance.clamped(x - 1, y - 1), distance.clamped(x + 1, y - 1));
                distance.at(x, y) =
                    std::min({distance.at(x, y), straight + 1, diagonal + std::numbers::sqrt2_v<float>});
            }
        }
        std::reverse(distance.values().begin(), distance.values().end());
    }
}

}  // namespace verdure
