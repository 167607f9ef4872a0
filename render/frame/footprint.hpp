#pragma once

#include <algorithm>
#include <cstddef>

namespace verdure {

/// The most of each thing that a device holds at one time while it draws a picture.
struct Footprint {
    size_t pixels = 0;
    size_t readBackBytes = 0;
    size_t samples = 0;
    size_t spareSamples = 0;  ///< These are for a reflection, or for labels.
    size_t terrainQuads = 0;
    size_t skyTiles = 0;
    size_t plantPages = 0;
    size_t clumps = 0;
    size_t cascades = 0;
    size_t models = 0;
    size_t materials = 0;  ///< Each tile of a close texture counts as one.
    size_t meshBytes = 0;

    void growTo(const Footprint& other) {
        for (const auto member :
             {&Footprint::pixels, &Footprint::readBackBytes, &Footprint::samples, &Footprint::spareSamples,
              &Footprint::terrainQuads, &Footprint::skyTiles, &Footprint::plantPages, &Footprint::clumps,
              &Footprint::cascades, &Footprint::models, &Footprint::materials, &Footprint::meshBytes})
            this->*member = std::max(this->*member, other.*member);
    }
};

}  // namespace verdure
