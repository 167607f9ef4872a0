// The ground is darker where a trunk, a shrub, a log or a stone meets it.
#pragma once

#include "render/plants/plant_producer.hpp"

namespace verdure {

struct ContactTile {
    /// Each sample of a terrain tile has the share of diffuse light that gets past what stands there.
    Grid<uint8_t> light;

    size_t bytes() const { return light.bytes(); }
};

/// For a quad that is smaller than those of plants. All threads and scenes share one cache of these.
std::shared_ptr<const ContactTile> contactTileOf(const Placement& placement, const Quad& quad);

}  // namespace verdure
