#pragma once

#include "render/gl/readback.hpp"
#include "render/tasks/products.hpp"
#include "shaders/arguments.h"

namespace verdure {

/// Turns the summed radiance into a picture's pixels. Each piece travels back while the next is drawn.
class DevelopTask {
public:
    struct Inputs {
        const FrameSetting& setting;
        const Radiance& radiance;
        int rounds;
        double meteredStops;
        const Piece& piece;
    };

    explicit DevelopTask(gl::Programs& programs);

    /// Applies the exposure, a lens's glare, a filmic curve and sRGB.
    void run(const Inputs& in, Image& picture, const Deadline& deadline);
    /// Applies nothing.
    void run(const Inputs& in, Grid<vec3>& radiance, const Deadline& deadline);

    /// Waits for the last piece, and writes it into its picture.
    void complete(const Deadline& deadline);
    /// Forgets the last piece, whose picture is gone.
    void abandon() { inTransit_.reset(); }

private:
    struct Delivery {
        Piece piece;
        std::byte* picture;
        size_t widthPixels;
        size_t pixelBytes;
    };
    void send(gl::Program& program, const Inputs& in, const Delivery& delivery, const Deadline& deadline);

    gl::Program& develop_;
    gl::Program& measure_;
    gl::ArgumentBlock<gpu::DevelopArguments> arguments_;
    gl::Readback readback_;
    std::optional<Delivery> inTransit_;
};

}  // namespace verdure
