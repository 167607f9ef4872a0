#pragma once

#include "render/output/codec/json_text.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// Completes the file of a planet whose layers are stated. With no `species`, it takes the usual ones.
void draftPlanet(const Scene& planet, const std::vector<std::string>& species, OrderedJson& json,
                 std::vector<std::string>& assumptions);

}  // namespace verdure
