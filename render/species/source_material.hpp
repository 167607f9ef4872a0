#pragma once

#include <memory>
#include <string>

#include "render/core/math.hpp"

namespace verdure {

/// A texture, still in its file format.
struct SourcePicture {
    std::string name;
    std::shared_ptr<const std::string> bytes;  ///< Null if the material has no such texture.
};

/// A material as a model file gives it.
struct SourceMaterial {
    SourcePicture colour;
    SourcePicture mask;
    SourcePicture normals;
    vec3 colourFactor{1};
    float alphaCutoff = 0.5F;  ///< Texels with less alpha are hidden.
};

}  // namespace verdure
