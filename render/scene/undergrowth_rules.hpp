// The rules of config/plants/undergrowth.json. docs/ground.md explains each value.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "render/core/math.hpp"
#include "render/regions/region.hpp"

namespace verdure {

enum class Niche : uint8_t {
    Wood,
    Glade,
    Edge,
    Meadow,
    Shrubland,
    Scree,
    Crag,
    Shore,
    Marsh,
    Hedge,
    Slash,
    Brush
};
constexpr size_t kNiches = 12;
using ByNiche = std::array<float, kNiches>;

struct UndergrowthRule {
    std::string species;          ///< A built-in name. It is empty for the forest's own saplings.
    std::string amongEvergreens;  ///< What takes its place in a scene that has no deciduous tree.
    std::string role;             ///< If it has one, each region names its own species for it.
    bool seenFromAfar;
    ByNiche perHectare;
    vec2 heightsMetres;
    vec2 widths;  ///< The range of the factor on the species' usual diameter.
    float tilt;
    float witheredShare;
    float driest;
    float deepestWaterMetres;
    float highestOverTreeLineMetres;
    float steepestDegrees;
    int groupSize;
    float groupRadiusMetres;
    float patchShare;
    float patchMetres;
};

const std::vector<UndergrowthRule>& undergrowthRules();

/// A rule as it holds in one region: with its species, and at their sizes. It sows nothing if the region has
/// none.
const UndergrowthRule& ruleIn(const Region& region, size_t number);

}  // namespace verdure
