#pragma once

#include "render/tasks/products.hpp"
#include "shaders/arguments.h"

namespace verdure {

/// Takes lit pixels through haze and fog, and adds what reaches the eye to the sums of the rounds before.
class AddAirTask {
public:
    struct Inputs {
        const World& world;
        const Samples& samples;
        const LitPixels& lit;
        const ShadowMaps& shadows;
        const Radiance& sums;
    };

    explicit AddAirTask(gl::Programs& programs)
        : programs_(programs, {"shade/add_air.comp"},
                    {"", " FOG", "ALOFT", "ALOFT FOG", "CLOUDS", "CLOUDS FOG", "SHAFTS", "SHAFTS FOG"}) {}

    Radiance run(const Inputs& in);

private:
    gl::ProgramVariants programs_;
    gl::ArgumentBlock<gpu::NumberArgument> material_;
};

}  // namespace verdure
