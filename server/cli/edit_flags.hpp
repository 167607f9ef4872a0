#pragma once

#include "render/scene/scene.hpp"

namespace verdure::cli {

struct EditFlags {
    std::string file;  ///< JSON edits or, with `op`, polygons.
    std::string op;    ///< An op's name, or an edit's JSON without its area.

    /// Throws InputError, naming the file.
    std::shared_ptr<const Scene> appliedTo(const std::shared_ptr<const Scene>& scene) const;
};

}  // namespace verdure::cli
