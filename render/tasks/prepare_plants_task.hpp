#pragma once

#include "render/frame/plant_plan.hpp"
#include "render/gl/program.hpp"
#include "render/tasks/g_buffer.hpp"

namespace verdure {

/// Works out each plant's place, wind, colour and shade once, for all the passes that draw or light it.
class PreparePlantsTask {
public:
    /// Leaves the instances bound, and the camera's block set.
    void run(const PlantPlan& plan, const Pass& pass);

private:
    gl::Program program_{{"cull/prepare_plants.comp"}};
    gl::Buffer instances_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
};

}  // namespace verdure
