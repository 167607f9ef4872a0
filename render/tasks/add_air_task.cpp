#include "render/tasks/add_air_task.hpp"

#include "render/tasks/shade_task.hpp"

namespace verdure {
namespace {

std::string variantFor(const PreparedPicture& picture, const Round& round) {
    const Ambience& ambience = picture.ambience();
    std::string fog = ambience.fog ? " FOG" : "";
    if (picture.view().isAloft()) return "ALOFT" + fog;
    if (round.isReflection()) return fog;
    if (ambience.clouds.hidesLand != 0) return "CLOUDS" + fog;
    return ambience.light.shafts > 0 ? "SHAFTS" + fog : fog;
}

}  // namespace

// One pixel may be in several lists, so they take turns.
Radiance AddAirTask::run(const Inputs& in) {
    gl::Program& program = programs_[variantFor(in.world.picture, in.samples.round)];
    for (const uint32_t material : in.lit.materials) {
        program.use(in.world + in.samples + in.lit + in.shadows + in.sums + material_.holding({material}));
        dispatchOverListed(in.lit, material);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }
    return {in.samples + in.sums};
}

}  // namespace verdure
