#include "render/scene/land/vegetation_belts.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

std::vector<std::string> lowlandSpecies(double latitudeDegrees) {
    constexpr double kTropicDegrees = 23.4;
    if (std::abs(latitudeDegrees) < kTropicDegrees) return {"tropical", "palm"};
    return {"oak", "maple", "beech", "birch"};
}

}  // namespace

// Round figures: the tree line is level across the tropics, and passes 2,100 m in the Alps on its
// way down to the Arctic.
VegetationBelts vegetationBeltsAt(double latitudeDegrees) {
    const double treeLine = std::clamp(3800 - 100 * (std::abs(latitudeDegrees) - 30), 400.0, 3800.0);
    return {
        .coniferLineMetres = treeLine - 1100, .treeLineMetres = treeLine, .snowLineMetres = treeLine + 900};
}

SpeciesMix likelySpecies(double latitudeDegrees, double lowMetres, double highMetres) {
    const double coniferLine = vegetationBeltsAt(latitudeDegrees).coniferLineMetres;
    SpeciesMix mix{.zoned = lowMetres < coniferLine && highMetres >= coniferLine};
    if (lowMetres < coniferLine) mix.names = lowlandSpecies(latitudeDegrees);
    if (highMetres >= coniferLine) mix.names.insert(mix.names.end(), {"pine", "fir", "spruce"});
    return mix;
}

}  // namespace verdure
