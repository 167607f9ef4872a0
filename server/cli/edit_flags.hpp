#pragma once

#include "render/scene/scene.hpp"

namespace verdure::cli {

struct EditFlags {
    std::vector<std::string> files;  ///< Each holds JSON edits, or features.
    /// Each is an op's name, or an edit's JSON without its area. One serves all the files of features, and
    /// several go with them in turn.
    std::vector<std::string> ops;

    /// `crs` is that of JSON edits that name none. Throws InputError, naming the file.
    std::shared_ptr<const Scene> appliedTo(const std::shared_ptr<const Scene>& scene,
                                           const std::string& crs) const;
};

}  // namespace verdure::cli
