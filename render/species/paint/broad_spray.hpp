// Where the leaves of a broadleaf's spray lie. The spray's texture is painted from this, and so are the
// sprigs that take its card's place near the camera, so that the two look alike.
#pragma once

#include <vector>

#include "render/species/paint/leaf_blade.hpp"
#include "render/species/paint/spray_layout.hpp"

namespace verdure {

struct SprayLeaf {
    Blade blade;  ///< As it is seen from above the spray.
    vec2 node;    ///< Where its stalk leaves the twig.
    float roll;   ///< How far it is turned about its midrib, in radians. That narrows the blade.
};

struct BroadSpray {
    std::vector<Internode> twigs;
    std::vector<SprayLeaf> leaves;  ///< From the lowest to the uppermost.
};

/// As many as a texture can hold. The fullest are first, since an emptier card is more costly to draw.
std::vector<BroadSpray> layOutBroadSprays(const PlantRecipe& recipe, const LeafRecipe& leaves);

}  // namespace verdure
