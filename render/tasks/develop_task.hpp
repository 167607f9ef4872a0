#pragma once

#include "render/core/image.hpp"
#include "render/frame/pieces.hpp"
#include "render/gl/program.hpp"
#include "render/request/request.hpp"

namespace verdure {

/// Turns the summed radiance into pixels: a lens's slight blur, exposure, a filmic curve, and sRGB.
class DevelopTask {
public:
    /// Writes the piece into its place in `picture`.
    void run(const Piece& piece, int passes, const Background& background, Image& picture);

private:
    gl::Program program_{{"develop.comp"}};
    gl::Buffer pixels_;
};

}  // namespace verdure
