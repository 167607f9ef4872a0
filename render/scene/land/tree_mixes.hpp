// How classes choose trees. Each mix of species has a place along a stand's blend: broadleaves in the lower
// half and conifers in the upper, so that the far canopy, which knows only four blends, never confuses them.
#pragma once

#include "render/scene/land/class_census.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

/// The middles of the canopy's first three blends.
constexpr float kTropicalBlend = 0.125F;
constexpr float kBroadleafBlend = 0.375F;
constexpr float kConiferBlend = 0.625F;

struct TreeMix {
    float blend;
    std::vector<size_t> species;  ///< Into the forest's list.
};

/// A stand's blend lies within half of `width` of `centre`, by its patch and altitude.
struct BlendRange {
    float centre = 0.5F;
    float width = 0;
};

/// That of a class which leaves the choice of trees to the region.
constexpr BlendRange kAnyTrees{0.5F, 1};

struct TreeMixes {
    std::vector<TreeMix> mixes;  ///< By rising blend, unless the forest is the region's.
    std::vector<BlendRange> byClass;
    BlendRange unclassed;  ///< For trees where no class has any: like those of the classes, on the whole.
};

/// Adds to the forest's list the species that the scene's classes need and it lacks. `withTropics` puts
/// a tropical mix at kTropicalBlend, whatever they name.
TreeMixes chooseTreeMixes(const Legend& legend, const ClassCensus& census, SceneFile& file, bool withTropics);

}  // namespace verdure
