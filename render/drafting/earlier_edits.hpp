#pragma once

#include "render/scene/edits/edit_file.hpp"

namespace verdure {

/// The edits that were saved beside a scene file which is about to be written anew.
class EarlierEdits {
public:
    /// `file` is the new scene's. Its path still holds the old scene, or nothing.
    explicit EarlierEdits(const SceneFile& file);

    /// The origin that a scene of the same place must keep for them. Empty for a scene of another place.
    std::optional<dvec2> originFor(const Scene& scene) const;
    /// Why they cannot stay beside the new scene. Empty if they can, or if there are none.
    std::string objectionTo(const std::shared_ptr<const Scene>& scene) const;

private:
    bool areOfThePlaceOf(const Scene& scene) const;

    EditFileHead edits_;
    std::string readingError_;
    std::shared_ptr<const Scene> before_;  ///< Null if the old scene does not open.
};

}  // namespace verdure
