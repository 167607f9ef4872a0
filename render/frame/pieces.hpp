// A picture of any size is drawn in pieces that fit a fixed budget of memory.
#pragma once

#include <vector>

#include "render/view/camera.hpp"
#include "shaders/shared.h"

namespace verdure {

struct Piece {
    ivec2 originPixels;
    ivec2 sizePixels;

    Camera windowOf(const Camera& whole) const {
        return whole.window(originPixels - gpu::kMarginPixels, sizePixels + 2 * gpu::kMarginPixels);
    }
};

std::vector<Piece> piecesOf(ivec2 sizePixels);

}  // namespace verdure
