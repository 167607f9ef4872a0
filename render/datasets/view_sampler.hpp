// Cameras and weather for a training set. See docs/datasets.md.
#pragma once

#include "render/core/hash.hpp"
#include "render/plants/placement.hpp"
#include "render/view/view.hpp"

namespace verdure {

enum class ViewKind : uint8_t { Drone, Ground, Orbit, Path };

/// Chooses views of a scene's trees at random. No eye lies under the ground or inside a plant.
class ViewSampler {
public:
    /// What `fixed` sets is the same in every view. It must place no camera. The scene must outlive this.
    ViewSampler(const Scene& scene, Request fixed, uint32_t seed);

    /// One view for a drone or from the ground. For an orbit or a path, `count` views of one wood at one
    /// moment. Throws InputError if the scene has no trees, or no room among them.
    std::vector<Request> sample(ViewKind kind, size_t count);

private:
    /// A tree to look at.
    struct Sight {
        dvec2 ground;
        double elevationMetres;
        double heightMetres;
    };

    Request conditions(bool windy);
    std::optional<Sight> sight(const Placement& placement);
    std::vector<Request> cameras(ViewKind kind, const Placement& placement, const Sight& sight, size_t count);
    Request droneCamera(const Placement& placement, const Sight& sight);
    Request groundCamera(const Sight& sight);
    std::vector<Request> orbitCameras(const Sight& sight, size_t count);
    std::vector<Request> pathCameras(const Placement& placement, const Sight& sight, size_t count);
    bool isUsable(const Placement& placement, const Request& request) const;

    Position positionOf(dvec2 ground, double heightMetres) const;
    dvec2 stepFrom(dvec2 ground, double headingDegrees, double metres) const;
    /// It is rounded to hundredths, so that a line is easy to read.
    double between(double low, double high);

    const Scene& scene_;
    Request fixed_;
    Random random_;
};

}  // namespace verdure
