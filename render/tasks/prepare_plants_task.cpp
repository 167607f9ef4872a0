#include "render/tasks/prepare_plants_task.hpp"

namespace verdure {

void PreparePlantsTask::run(const PlantPlan& plan, const Pass& pass) {
    instances_.reserve(plan.pages.size() * gpu::kPagePlants * sizeof(gpu::PlantInstance));
    instances_.bindAsStorage(gpu::kInstanceBuffer);
    instances_.bindAsRecords(gpu::kInstanceUnit);
    camera_.set(cameraBlockOf(pass));
    if (plan.pages.empty()) return;
    program_.use();
    glDispatchCompute(static_cast<GLuint>(plan.pages.size()), 1, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

}  // namespace verdure
