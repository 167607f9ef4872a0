#pragma once

#include "render/core/math.hpp"

namespace verdure {

/// Sees a rectangle of square pixels, which may be a window of a larger picture.
struct Camera {
    dvec3 eye{0};  ///< In the world. An orthographic camera sees nothing behind it either.
    dvec3 right{1, 0, 0};
    dvec3 up{0, 0, 1};
    dvec3 forward{0, 1, 0};
    bool orthographic = false;
    /// The focal length in pixels or, if orthographic, pixels per metre.
    double pixelScale = 1;
    ivec2 sizePixels{1};
    /// Where the optical axis falls, from the top left corner of the top left pixel, with y down.
    dvec2 principalPoint{0.5};

    Camera window(ivec2 originPixels, ivec2 size) const {
        Camera part = *this;
        part.principalPoint -= dvec2(originPixels);
        part.sizePixels = size;
        return part;
    }

    /// Pixel coordinates, and metres along the view axis.
    dvec3 project(const dvec3& world) const {
        const dvec3 offset = world - eye;
        const double depth = glm::dot(offset, forward);
        const dvec2 across(glm::dot(offset, right), -glm::dot(offset, up));
        return {principalPoint + across * pixelScale / (orthographic ? 1 : depth), depth};
    }

    /// The pixel coordinates at which a perspective camera sees a direction.
    dvec2 pixelAlong(const dvec3& direction) const {
        const dvec2 across(glm::dot(direction, right), -glm::dot(direction, up));
        return principalPoint + across * (pixelScale / glm::dot(direction, forward));
    }

    /// The inverse of `project`.
    dvec3 unproject(dvec2 pixel, double depthMetres) const {
        const dvec2 across = (pixel - principalPoint) / pixelScale * (orthographic ? 1 : depthMetres);
        return eye + across.x * right - across.y * up + depthMetres * forward;
    }
};

}  // namespace verdure
