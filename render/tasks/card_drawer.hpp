#pragma once

#include "render/tasks/card_spans.hpp"

namespace verdure {

/// Draws plants as cards and splats that face a viewer. A compute shader culls them against a depth grid,
/// sorts large cards from small, and writes the draws.
class CardDrawer {
public:
    CardDrawer(gl::Programs& programs, Viewer viewer);

    /// `inputs` has the world, its plants, the viewpoint and its depth grid.
    void draw(const PlantDraws& draws, const gl::Bindings& inputs, gl::Pacer& pacer);

private:
    /// Returns what the draws need.
    gl::Bindings cull(const std::vector<PlantRun>& spans, CardLevel level, const gl::Bindings& inputs);

    Viewer viewer_;
    gl::Program& cull_;
    gl::Program& large_;
    gl::Program& small_;
    gl::Program& splats_;
    gl::ArgumentBlock<gpu::CardCullArguments> arguments_;
    gl::Buffer spans_;
    gl::Buffer list_;
    gl::Buffer commands_;
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
