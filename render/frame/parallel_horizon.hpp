#pragma once

#include "render/core/grid.hpp"
#include "render/geo/surface.hpp"
#include "render/scene/scene.hpp"
#include "render/view/camera.hpp"

namespace verdure {

/// What hills hide from a nearly level orthographic camera. Nothing shrinks with distance for such a camera,
/// so the hidden land would use up the picture's budget of quads and plants.
class ParallelHorizon {
public:
    ParallelHorizon() = default;
    /// It hides nothing from any other camera.
    ParallelHorizon(const Scene& scene, const Surface& surface, const Camera& camera);

    bool hides(const Box3& box) const;

private:
    Camera camera_;
    dvec3 ahead_{0};  ///< Level.
    double leftMetres_ = 0;
    double columnMetres_ = 1;
    Grid<double> tops_;  ///< By column and row: the highest land so far, along the camera's up.
};

}  // namespace verdure
