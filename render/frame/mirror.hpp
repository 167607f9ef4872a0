// Water reflects a second, smaller picture: the land as a camera mirrored in its surface sees it.
#pragma once

#include <optional>

#include "render/frame/frame_plan.hpp"

namespace verdure {

struct Mirror {
    double levelMetres;
    Camera camera;  ///< Its picture is upside down, which keeps it right-handed.

    /// Just clear of the water itself.
    double floorMetres() const { return levelMetres + 0.02; }
};

/// For the level that holds most of the water in a plan. Other water reflects only the sky.
std::optional<Mirror> mirrorFor(const FramePlan& plan);

gpu::MirrorBlock describeMirror(const Mirror& mirror, const Camera& camera);

}  // namespace verdure
