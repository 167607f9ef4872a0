#pragma once

#include "render/core/memory_budget.hpp"
#include "render/renderer.hpp"
#include "render/tasks/passes.hpp"

namespace verdure {

struct Renderer::Parts {
    Parts(const gl::Context& own, const DrawingPolicy& how) : context(own), policy(how) {}

    const gl::Context& context;
    DrawingPolicy policy;
    gl::Binder binder;
    gl::Programs programs{binder};
    std::unique_ptr<Passes> passes = std::make_unique<Passes>(programs, policy);
    Footprint held;  ///< The most of each thing that the passes have been asked to hold.
    Reservation hostMemory{"devices"};

    /// This is in renderer.cpp, and all that surrounds it is in renderer_parts.cpp.
    Frame drawPieces(const PreparedPicture& picture, const Deadline& deadline);
};

}  // namespace verdure
