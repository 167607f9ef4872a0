#pragma once

#include "render/tasks/card_painter.hpp"
#include "render/tasks/depth_grid.hpp"
#include "render/tasks/mesh_drawer.hpp"
#include "render/tasks/products.hpp"

namespace verdure {

/// Draws plants into the cascades as the sun sees them. The terrain's own shadows come from its sun tiles.
class DrawPlantsShadowTask {
public:
    static constexpr size_t kCascadeBytes = 2 * square(size_t{gpu::kCascadeTexels});

    struct Inputs {
        const World& world;
        const Plants& plants;
        const Samples& receivers;  ///< Their depths tell which casters matter.
    };

    DrawPlantsShadowTask(gl::Programs& programs, const DrawingPolicy& policy)
        : meshes_(programs, Viewer::Sun),
          cards_(cardPainterFor(policy, programs, Viewer::Sun)),
          grid_(programs) {}

    ShadowMaps run(const Inputs& in, gl::Pacer& pacer);

private:
    void allocate(int layers);
    void clear(int layer, const Cascade& cascade);
    void beginWithMeshes(const Inputs& in, int layer, const gl::Bindings& inputs, gl::Pacer& pacer);
    void drawCascade(CardDrawer& cards, const Inputs& in, int layer, const gl::Bindings& inputs,
                     gl::Pacer& pacer);
    void drawCascade(CardPlotter& cards, const Inputs& in, int layer, const gl::Bindings& inputs,
                     gl::Pacer& pacer);

    gl::Name framebuffer_ = gl::makeFramebuffer();
    gl::Texture maps_;
    gl::Texture mergedMaps_;  ///< Where cards are plotted, this holds them and what was drawn into `maps_`.
    MeshDrawer meshes_;
    CardPainter cards_;
    DepthGrid grid_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
    gl::UniformBlock<gpu::RasterBlock, gpu::kRasterBlock> raster_;
    gl::UniformBlock<gpu::ShadowBlock, gpu::kShadowBlock> block_;
};

}  // namespace verdure
