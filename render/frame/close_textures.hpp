#pragma once

#include <map>
#include <set>

#include "render/scene/scene.hpp"

namespace verdure {

/// The number of a species in its scene, and one of its materials.
using SpeciesMaterial = std::pair<int, int>;

/// Decides how many close levels each of a picture's materials gets, from the size class of each species'
/// largest plant. All get their first level before any gets its second, and the largest plants come first.
std::map<SpeciesMaterial, int> chooseCloseLevels(const Scene& scene,
                                                 const std::set<SpeciesMaterial>& materials,
                                                 const std::map<int, uint32_t>& sizeClassOfSpecies);

}  // namespace verdure
