#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Tabulates how bright the forest's crowns look from each direction, by lighting their baked views as cards
/// are lit. The terrain takes its far canopy from these tables, and so matches the trees that it replaces.
class LightCanopyTask {
public:
    struct Inputs {
        const FrameSetting& setting;
    };

    explicit LightCanopyTask(gl::Programs& programs);

    CanopyTables run(const Inputs& in);

private:
    gl::Program& program_;
    gl::Texture tables_;  ///< The sun's table, and to its right the sky's.
};

}  // namespace verdure
