// A picture of any size is drawn in pieces that fit a fixed budget of memory.
#pragma once

#include <vector>

#include "render/view/camera.hpp"
#include "shaders/shared.h"

namespace verdure {

struct Piece {
    ivec2 originPixels;
    ivec2 sizePixels;
    size_t face = 0;  ///< The pixels are those of this face of a panorama.

    Camera windowOf(const Camera& whole) const {
        return whole.window(originPixels - gpu::kMarginPixels, sizePixels + 2 * gpu::kMarginPixels);
    }
};

/// llvmpipe's pieces are small, since they take the host's memory. A GPU draws Full HD at once.
constexpr ivec2 kSmallPiecePixels{1280, 768};
constexpr ivec2 kLargePiecePixels{1920, 1080};

/// The first piece is the largest.
std::vector<Piece> piecesOf(ivec2 sizePixels, ivec2 largestPixels);

}  // namespace verdure
