#pragma once

#include "render/frame/frame.hpp"
#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// Where the plane of an orthographic camera cuts through the land. The terrain is only a skin, so pixels
/// that start under it would show roots and the sky. They show plain earth instead, as a section in a drawing
/// does.
class GroundSection {
public:
    GroundSection(const Scene& scene, const View& view);

    /// The share of a pixel that is earth.
    float shareAt(ivec2 pixel) const;
    /// Paints the earth over a frame's pictures. It gives off no radiance. The Labeller sees to its labels.
    void paint(Frame& frame) const;

private:
    /// Depths under the ground, on a lattice over the picture. It is empty if there is no cut.
    Grid<float> depthsPixels_;
    vec2 cellsPerPixel_{0};
    vec4 colour_;
};

}  // namespace verdure
