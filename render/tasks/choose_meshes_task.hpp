#pragma once

#include "render/tasks/products.hpp"
#include "shaders/arguments.h"

namespace verdure {

/// Has the device choose which plants are meshes, and at what level. Only each batch's length comes back, so
/// that just the models in use are loaded and no empty draw is sent.
class ChooseMeshesTask {
public:
    struct Inputs {
        const World& world;
        const Round& round;
    };

    explicit ChooseMeshesTask(gl::Programs& programs);

    MeshChoice run(const Inputs& in, const Deadline& deadline);

private:
    /// Returns the number of entries, and then that of each batch.
    std::vector<uint32_t> choose(const Inputs& in, const Deadline& deadline);
    void sort(uint32_t entries, uint32_t models);

    gl::Program& choose_;
    gl::Program& sort_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
    gl::ArgumentBlock<gpu::MeshChoiceBlock> rules_;
    gl::ArgumentBlock<gpu::MeshSortArguments> sorting_;
    gl::Buffer candidates_;
    gl::Buffer tally_;
    gl::Buffer entries_;
    gl::Buffer sorted_;
    gl::Buffer marks_;
};

size_t plantsSeenIn(const MeshChoice& choice);
std::set<ModelId> modelsIn(const MeshChoice& choice);

}  // namespace verdure
