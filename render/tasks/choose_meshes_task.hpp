#pragma once

#include "render/frame/plant_plan.hpp"
#include "render/gl/fence.hpp"
#include "render/gl/program.hpp"
#include "render/tasks/g_buffer.hpp"

namespace verdure {

/// The plants of one model and level: a run of the device's list.
struct MeshBatch {
    ModelId model;
    int level;
    PlantRun run;
};

/// Finest, and so nearest, first.
struct ChosenMeshes {
    std::vector<MeshBatch> seen;
    std::vector<MeshBatch> casters;

    size_t plantsSeen() const;
    std::set<ModelId> models() const;
};

/// Has the device choose which plants are meshes, and at what level. Only each batch's length comes back, so
/// that just the models in use are loaded and no empty draw is sent.
class ChooseMeshesTask {
public:
    /// The plan's pages, the species and the land must be bound. Leaves the list and the pages' marks bound.
    ChosenMeshes run(const MeshPlan& plan, size_t pages, const Pass& pass, const ModelIndex& models,
                     const Deadline& deadline);

private:
    struct Tally;

    Tally choose(const MeshPlan& plan, const gpu::MeshChoiceBlock& rules, const Deadline& deadline);
    void sort(uint32_t entries);

    gl::Program choose_{{"cull/choose_meshes.comp"}};
    gl::Program sort_{{"cull/sort_meshes.comp"}};
    gl::UniformBlock<gpu::CameraBlock, gpu::kCameraBlock> camera_;
    gl::UniformBlock<gpu::MeshChoiceBlock, gpu::kMeshChoiceBlock> rules_;
    gl::Buffer candidates_;
    gl::Buffer tally_;
    gl::Buffer entries_{2 * size_t{gpu::kMaxMeshes} * sizeof(uvec2)};
    gl::Buffer sorted_{2 * size_t{gpu::kMaxMeshes} * sizeof(uint32_t)};
    gl::Buffer marks_;
};

}  // namespace verdure
