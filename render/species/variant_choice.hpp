#pragma once

#include "render/species/species.hpp"

namespace verdure {

inline uint16_t variantFor(const Species& species, bool grewInTheOpen, uint32_t bits) {
    const int open = species.variants - species.forestVariants;
    const bool useOpen = open > 0 && (grewInTheOpen || species.forestVariants == 0);
    return static_cast<uint16_t>(useOpen ? species.forestVariants + bits % open
                                         : bits % species.forestVariants);
}

}  // namespace verdure
