#pragma once

#include "render/species/recipe.hpp"

namespace verdure {

/// A model without its leaves. If its leaves and its wood have materials of their own, the leaves are those
/// with cut-outs. Otherwise they are the triangles that are cut out or green.
PlantModel withoutLeaves(const ImportedPlant& plant);

}  // namespace verdure
