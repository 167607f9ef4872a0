#pragma once

#include "render/scene/ground_kind.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// The linear reflectances of config/ground/materials.json.
struct GroundMaterials {
    gpu::GroundBlock block;
    std::array<vec3, kGroundKinds> means;  ///< How each kind looks as a whole, for ground with no grain.
    vec3 cutover;                          ///< The same, for litter that has lost its shelter.
};

const GroundMaterials& groundMaterials();

}  // namespace verdure
