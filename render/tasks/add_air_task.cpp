#include "render/tasks/add_air_task.hpp"

#include "render/tasks/shade_task.hpp"

namespace verdure {

// One pixel may be in several lists, so they take turns.
Radiance AddAirTask::run(const Inputs& in) {
    const PreparedPicture& picture = in.world.picture;
    const bool pastClouds = picture.ambience().clouds.hidesLand != 0 && !in.samples.pass.isReflection();
    const char* nearAir = pastClouds ? "CLOUDS" : "";
    gl::Program& program = programs_[std::string(picture.view().isAloft() ? "ALOFT" : nearAir) +
                                     (picture.ambience().fog ? " FOG" : "")];
    for (const uint32_t material : in.lit.materials) {
        program.use(in.world + in.samples + in.lit + in.sums + material_.holding({material}));
        dispatchOverListed(in.lit, material);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }
    return {in.samples + in.sums};
}

}  // namespace verdure
