#pragma once

#include "render/frame/frame_plan.hpp"
#include "render/tasks/depth_grid.hpp"
#include "render/tasks/mesh_drawer.hpp"

namespace verdure {

/// Draws plants into the cascades as the sun sees them. The terrain's own shadows come from its sun tiles.
class DrawPlantsShadowTask {
public:
    explicit DrawPlantsShadowTask(CardDrawer& cards) : cards_(cards) {}

    /// Comes after the camera's first raster pass, whose depths tell which casters matter. Leaves the maps
    /// and their block bound.
    void run(const FramePlan& plan, const dvec3& toSun, const Meshes& meshes, gl::Pacer& pacer);

private:
    void allocate(int layers);
    void beginCascade(int layer, const Cascade& cascade);

    gl::Name framebuffer_ = gl::makeFramebuffer();
    gl::Texture maps_;
    MeshDrawer meshes_{Viewer::Sun};
    CardDrawer& cards_;
    DepthGrid grid_;
    gl::UniformBlock<gpu::RasterBlock, gpu::kRasterBlock> raster_;
    gl::UniformBlock<gpu::ShadowBlock, gpu::kShadowBlock> block_;
};

}  // namespace verdure
