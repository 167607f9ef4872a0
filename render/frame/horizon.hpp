#pragma once

#include "render/core/grid.hpp"
#include "render/frame/parallel_horizon.hpp"
#include "render/geo/surface.hpp"
#include "render/scene/scene.hpp"
#include "render/view/camera.hpp"

namespace verdure {

/// The skyline that the land draws around an eye, out to each of a series of distances.
/// It hides nothing from a camera that looks steeply down.
class Horizon {
public:
    /// Hides nothing.
    Horizon() = default;
    Horizon(const Scene& scene, const Surface& surface, const Camera& camera);

    bool hides(const Box3& box) const;

private:
    /// Radians anticlockwise from the camera's heading.
    double bearingOf(dvec2 offset) const;
    void survey(const Scene& scene, const Surface& surface, int ring, double pixelScale);

    ParallelHorizon parallel_;
    dvec3 eye_;
    dvec2 ahead_{0};
    double firstBearing_ = 0;
    double sectorRadians_ = 0;
    Grid<float> slopes_;  ///< By sector and ring: the steepest rise over run to any land within the ring.
};

}  // namespace verdure
