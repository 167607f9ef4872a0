// Cascaded shadow maps, fitted to what receives and what casts. Their texels are anchored to the world.
#pragma once

#include <span>
#include <vector>

#include "render/core/grid.hpp"
#include "render/frame/frustum.hpp"
#include "shaders/blocks.h"

namespace verdure {

struct CascadeRules {
    double fadedPixelsPerMetre;  ///< Where shadow maps end, and the canopy's model takes over.
    double texelPixels;
    Interval texelMetres;
};

/// Axes in which x and y lie across the sun's rays, and z points at the sun.
class SunSpace {
public:
    explicit SunSpace(const dvec3& toSun);

    const dmat3& axes() const { return axes_; }
    Box3 boundsOf(const Box3& world) const;

private:
    dmat3 axes_;
};

/// The part of the view that one cascade serves. All its boxes are in the sun's space.
class ShadowArea {
public:
    ShadowArea(const std::vector<Box3>& receivers, double texelMetres);

    bool isShadedBy(const Box3& caster) const;
    const Box3& bounds() const { return bounds_; }
    double texelMetres() const { return texelMetres_; }

private:
    template <typename Visit>
    bool anyCell(const Box3& box, Visit visit) const;

    Box3 bounds_;
    double texelMetres_;
    Grid<Interval> depths_;  ///< Of the receivers, on a coarse grid over the bounds.
};

/// Coarsest first. `receivers` are in the world.
std::vector<ShadowArea> shadowAreas(const Frustum& frustum, const SunSpace& space,
                                    std::span<const Box3> receivers, const CascadeRules& rules);

struct Cascade {
    /// Texels left clear all round, so that a lookup outside the map finds sunlight.
    static constexpr int kBorderTexels = 2;

    Box3 bounds{dvec3(0), dvec3(1)};  ///< In the sun's space.
    ivec2 texels{1};

    double texelMetres() const { return std::max(bounds.size().x / texels.x, bounds.size().y / texels.y); }
    /// The side of the square in its map, borders included, to which lookups are held.
    int readTexels() const { return std::max(texels.x, texels.y) + 2 * kBorderTexels; }
    /// Leaves cannot shade each other in a coarser map; baked openness does it better.
    bool showsLeaves() const { return texelMetres() <= 0.25; }
};

Cascade fitCascade(const ShadowArea& area, const Box3& casters);

mat4 clipFromWorld(const Cascade& cascade, const SunSpace& space, const dvec3& eye);
gpu::ShadowBlock describeCascades(std::span<const Cascade> cascades, const SunSpace& space,
                                  const Camera& camera, const CascadeRules& rules);

}  // namespace verdure
