#include "render/environment/wind.hpp"

#include "tests/support/catch.hpp"

namespace verdure {
namespace {

std::vector<float> phasesAt(Wind wind, double seconds) {
    wind.timeSeconds = seconds;
    const gpu::WindBlock block = windAround(wind, 7, {310, -4200, 900});
    std::vector<float> phases{block.branchPhases.x, block.branchPhases.y, block.leafPhases.x,
                              block.leafPhases.y};
    for (int index = 0; index < 4; ++index)
        phases.insert(phases.end(), {block.swayPhases[index], block.gusts[index].z});
    return phases;
}

/// How many of the phases differ between two moments.
int movedBetween(const Wind& wind, double fromSeconds, double toSeconds) {
    const std::vector<float> from = phasesAt(wind, fromSeconds);
    const std::vector<float> to = phasesAt(wind, toSeconds);
    int moved = 0;
    for (size_t index = 0; index < from.size(); ++index) {
        if (std::abs(std::remainder(to[index] - from[index], 2 * kPi)) > 1e-4) ++moved;
    }
    return moved;
}

}  // namespace

TEST_CASE("A frequency rounds to whole cycles in a period, and never to none") {
    const Wind looping{.periodSeconds = 4};
    CHECK(loopingHertz(0.61, looping) == 0.5);
    CHECK(loopingHertz(0.7, looping) == 0.75);
    CHECK(loopingHertz(0.01, looping) == 0.25);
    CHECK(loopingHertz(-0.01, looping) == -0.25);
    CHECK(loopingHertz(0, looping) == 0);
    CHECK(loopingHertz(0.61, Wind{}) == 0.61);
}

TEST_CASE("With a period, every part of the wind moves, and is back where it was by the end") {
    const double period = GENERATE(0.5, 4.0, 47 / 12.0);
    Wind wind{.speedMetresPerSecond = 6, .downwind{0.6, 0.8}};
    CHECK(movedBetween(wind, 3, 3 + period) == 12);
    wind.periodSeconds = period;
    CHECK(movedBetween(wind, 3, 3.01) == 12);
    CHECK(movedBetween(wind, 3, 3 + period) == 0);
}

}  // namespace verdure
