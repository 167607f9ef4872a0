#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// One plant alone on level ground, framed and lit.
class Portrait {
public:
    /// `source` is a built-in name, a species file or a plant model. Faults are InputErrors.
    explicit Portrait(const std::string& source);

    const Scene& scene() const { return *scene_; }

    /// Fills the picture with the plant from any angle, unless the request places the camera itself.
    View view(const Request& request, const RequestLimits& limits = {}) const;

private:
    Request framing(const Request& request) const;

    std::shared_ptr<const Scene> scene_;
    std::vector<dvec3> outline_;  ///< The plant's outermost points.
};

}  // namespace verdure
