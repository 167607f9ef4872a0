#pragma once

#include <cstdint>

namespace verdure::gl {

/// How commands reach a device. The picture is the same either way.
enum class Submission : uint8_t {
    Stepwise,  ///< For llvmpipe: in small batches, and waiting after each stage.
    Streamed,  ///< For a GPU, which must never run dry while the CPU plans the next piece.
};

}  // namespace verdure::gl
