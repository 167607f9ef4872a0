// What the passes hand to each other. Each is the bindings through which the next pass reads it, with
// whatever the CPU needs to know. It is good until the pass that made it runs again.
#pragma once

#include "render/gl/pacer.hpp"
#include "render/gl/program.hpp"
#include "render/storage/frame_storage.hpp"
#include "render/tasks/round.hpp"

namespace verdure {

enum class Viewer : uint8_t { Camera, Sun };

/// The plants of one model and level, as a run of the device's list.
struct MeshBatch {
    ModelId model;
    int level;
    PlantRun run;
};

/// Which plants are meshes. The batches run from the finest level, and so from the nearest.
struct MeshChoice : gl::Bindings {
    std::vector<MeshBatch> seen;
    std::vector<MeshBatch> casters;
};

/// Each plant's place, wind, colour and shade, and the meshes of those that have one.
struct Plants : gl::Bindings {
    const MeshChoice& choice;
    const StoredMeshes& meshes;
};

/// The same for clumps of grass.
struct Clumps : gl::Bindings {};

/// The framebuffer that is being drawn into, as its viewer's blocks.
struct Viewpoint : gl::Bindings {};

/// What each sample of a round shows, and how deep it lies.
struct Samples : gl::Bindings {
    Round round;
};

struct ShadowMaps : gl::Bindings {};

/// How bright the far forest looks from each direction.
struct CanopyTables : gl::Bindings {};

/// The picture that water reflects.
struct MirrorPicture : gl::Bindings {};

/// The light that leaves each pixel's surfaces, in a list of pixels for each material.
struct LitPixels : gl::Bindings {
    const gl::Buffer& dispatches;
    std::vector<uint32_t> materials;
};

/// The light that reaches the eye, and its coverage, summed over the rounds so far.
struct Radiance : gl::Bindings {};

}  // namespace verdure
