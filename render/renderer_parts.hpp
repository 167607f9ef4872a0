#pragma once

#include "render/core/memory_budget.hpp"
#include "render/renderer.hpp"
#include "render/tasks/passes.hpp"

namespace verdure {

struct Renderer::Parts {
    const gl::Context& context;
    gl::Submission submission;
    gl::Programs programs;
    std::unique_ptr<Passes> passes;
    Footprint held;  ///< The most of each thing that the passes have been asked to hold.
    Reservation hostMemory{"devices"};

    /// This is in renderer.cpp, and all that surrounds it is in renderer_parts.cpp.
    Frame drawPieces(const PreparedPicture& picture, const Deadline& deadline);
};

}  // namespace verdure
