#pragma once

#include "render/frame/plant_plan.hpp"
#include "render/gl/pacer.hpp"
#include "render/gl/program.hpp"

namespace verdure {

enum class Viewer : uint8_t { Camera, Sun };

/// Draws plants as cards and splats that face a viewer: all the runs of one kind in one multi-draw.
class CardDrawer {
public:
    explicit CardDrawer(Viewer viewer);

    void draw(const PlantDraws& draws, gl::Pacer& pacer);

private:
    gl::Program cards_;
    gl::Program splats_;
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
