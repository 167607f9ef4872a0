#include "render/frame/pieces.hpp"

namespace verdure {

std::vector<Piece> piecesOf(ivec2 sizePixels, ivec2 largestPixels) {
    const ivec2 counts = (sizePixels + largestPixels - 1) / largestPixels;
    const ivec2 step = (sizePixels + 2 * counts - 1) / (2 * counts) * 2;  // Even, as patterns repeat by twos.
    std::vector<Piece> pieces;
    for (int y = 0; y < sizePixels.y; y += step.y) {
        for (int x = 0; x < sizePixels.x; x += step.x)
            pieces.push_back({{x, y}, glm::min(step, sizePixels - ivec2(x, y))});
    }
    return pieces;
}

}  // namespace verdure
