#include "render/tasks/prepare_plants_task.hpp"

namespace verdure {

Plants PreparePlantsTask::run(const Inputs& in) {
    const size_t pages = in.world.plan->plants.pages.size();
    instances_.reserve(pages * gpu::kPagePlants * sizeof(gpu::PlantInstance));
    if (pages > 0) {
        program_.use(in.world + in.choice + camera_.holding(cameraBlockOf(in.round)) +
                     gl::storage(gpu::kInstanceBuffer, instances_));
        glDispatchCompute(static_cast<GLuint>(pages), 1, 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    return {in.choice + in.meshes + gl::records(gpu::kInstanceUnit, instances_), in.choice, in.meshes};
}

}  // namespace verdure
