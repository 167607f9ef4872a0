#pragma once

#include "render/scene/scene.hpp"

namespace verdure::cli {

struct EditFlags {
    std::string file;  ///< JSON edits or, with `op`, polygons.
    std::string op;    ///< An op's name, or an edit's JSON without its area.

    /// `crs` is that of JSON edits that name none. Throws InputError, naming the file.
    std::shared_ptr<const Scene> appliedTo(const std::shared_ptr<const Scene>& scene,
                                           const std::string& crs) const;
};

}  // namespace verdure::cli
