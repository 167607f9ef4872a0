#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Works out each plant's place, wind, colour and shade once, for all the passes that draw or light it.
class PreparePlantsTask {
public:
    struct Inputs {
        const World& world;
        const Round& round;
        const MeshChoice& choice;
        const StoredMeshes& meshes;
    };

    explicit PreparePlantsTask(gl::Programs& programs)
        : program_(programs.get({"cull/prepare_plants.comp"})) {}

    Plants run(const Inputs& in);

private:
    gl::Program& program_;
    gl::Buffer instances_;
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
};

}  // namespace verdure
