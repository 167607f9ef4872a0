#pragma once

#include "render/core/image.hpp"
#include "render/frame/pieces.hpp"
#include "render/gl/program.hpp"
#include "render/gl/readback.hpp"
#include "render/request/request.hpp"

namespace verdure {

/// Turns the summed radiance into pixels: a lens's slight blur, exposure, a filmic curve, and sRGB.
class DevelopTask {
public:
    /// A piece on its way to its place in a picture.
    struct Delivery {
        Piece piece;
        Image* picture;
    };

    /// Sends the piece off. It first completes `pending`, which then becomes this piece's.
    void run(const Delivery& next, int passes, const Background& background, std::optional<Delivery>& pending,
             const Deadline& deadline);
    /// Waits for the last piece, if any, and writes it into its picture.
    void complete(const std::optional<Delivery>& pending, const Deadline& deadline) const;

private:
    gl::Program program_{{"shade/develop.comp"}};
    gl::Buffer pixels_;
    gl::Readback readback_;
};

}  // namespace verdure
