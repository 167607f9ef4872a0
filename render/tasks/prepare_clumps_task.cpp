#include "render/tasks/prepare_clumps_task.hpp"

namespace verdure {

Clumps PrepareClumpsTask::run(const Inputs& in) {
    const auto count = static_cast<uint32_t>(in.world.plan->grass.clumps.size());
    if (count == 0) return {};
    instances_.reserve(count * sizeof(gpu::ClumpInstance));
    program_.use(in.world + camera_.holding(cameraBlockOf(in.round)) + count_.holding({count}) +
                 gl::storage(gpu::kClumpBuffer, instances_));
    gl::dispatchOver({count, 1}, {gpu::kPagePlants, 1});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return {gl::records(gpu::kClumpUnit, instances_)};
}

}  // namespace verdure
