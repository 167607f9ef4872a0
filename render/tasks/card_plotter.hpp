#pragma once

#include "render/tasks/card_spans.hpp"
#include "render/tasks/g_buffer.hpp"
#include "shaders/card_plot.h"

namespace verdure {

/// Draws what CardDrawer does, but in compute shaders: see DrawingPolicy::prefersCompute.
///
/// Wherever `inputs` is asked for, it has the world, its plants, the viewpoint and its depth grid.
class CardPlotter {
public:
    CardPlotter(gl::Programs& programs, Viewer viewer);

    /// For the camera. Nothing can be drawn into `target` afterwards.
    void plotInto(GBuffer& target, const PlantDraws& draws, const gl::Bindings& inputs, gl::Pacer& pacer);
    /// For the sun. It fills a layer of `merged`, with the same layer of `meshes` too, unless that is null.
    void plotInto(const gl::Texture& merged, int layer, const gl::Texture* meshes, const FramePlan& plan,
                  const gl::Bindings& inputs, gl::Pacer& pacer);

private:
    void list(const PlantDraws& draws, const gl::Bindings& inputs, gl::Pacer& pacer);
    void plot(const gpu::CardPlotArguments& arguments, const gl::Bindings& inputs);

    Viewer viewer_;
    gl::Program& list_;
    gl::Program& plot_;
    gl::Program& merge_;
    Eraser eraser_;
    gl::ArgumentBlock<gpu::CardCullArguments> listArguments_;
    gl::ArgumentBlock<gpu::CardPlotArguments> plotArguments_;
    gl::ArgumentBlock<gpu::ShadowMergeArguments> mergeArguments_;
    gl::Buffer spans_;
    gl::Buffer lists_;
    gl::Buffer target_;
};

}  // namespace verdure
