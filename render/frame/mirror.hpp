// Water reflects a second, smaller picture: the land as a camera mirrored in its surface sees it.
#pragma once

#include <optional>

#include "render/frame/frame_plan.hpp"

namespace verdure {

struct Mirror {
    double levelMetres;
    Camera camera;          ///< Its picture is upside down, which keeps it right-handed.
    ivec2 originPixels{0};  ///< Among the mirrored pictures of all pieces, so that their dithering joins up.

    /// Just clear of the water itself.
    double floorMetres() const { return levelMetres + 0.02; }
};

struct WaterInView {
    Camera camera;
    std::vector<SeenWater> waters;
};

/// Gives the mirror of each piece of a picture, from the water that each one sees. All are at the one level
/// that holds most of the picture's water, and other water reflects only the sky.
std::vector<std::optional<Mirror>> mirrorsFor(std::span<const WaterInView> pieces);

gpu::MirrorBlock describeMirror(const Mirror& mirror, const Camera& camera);

}  // namespace verdure
