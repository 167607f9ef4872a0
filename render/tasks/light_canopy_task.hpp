#pragma once

#include "render/gl/program.hpp"

namespace verdure {

/// Tabulates how bright the forest's crowns look from each direction, by lighting their baked views as cards
/// are lit. The terrain takes its far canopy from these tables, and so matches the trees that it replaces.
class LightCanopyTask {
public:
    LightCanopyTask();

    /// The tables suit one sun and season, and so all the pieces and reflections of one picture.
    void beginPicture() { lit_ = false; }
    /// Leaves the tables bound.
    void run();

private:
    gl::Program program_{{"shade/light_canopy.comp"}};
    gl::Texture sun_;
    gl::Texture sky_;
    bool lit_ = false;
};

}  // namespace verdure
