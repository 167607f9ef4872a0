// From a few metres away, a spray's card shows that it is flat. So where a mesh has triangles to spare, the
// sprays that a standing person can come near are made of sprigs, each of which turns its own way.
#pragma once

#include <array>
#include <vector>

#include "render/species/paint/sprig.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {

/// `part` is from meshSprays, and `designs` holds the sprigs of each design that its cards show.
void partIntoSprigs(PlantPart& part, const std::vector<std::vector<Sprig>>& designs,
                    const std::array<size_t, kMeshLevels>& spareTriangles);

}  // namespace verdure
