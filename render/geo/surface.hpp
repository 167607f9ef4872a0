// A Surface places a scene's ground in the world that a camera sees. It only projects: quads and
// plants are the same under every one. In every world, z is up where the camera is.
#pragma once

#include <array>
#include <memory>

#include "render/geo/ground_space.hpp"

namespace verdure {

/// The world positions of a square of ground at sea level, as a quadratic in (u, v), each from 0 to 1.
struct SurfacePatch {
    dvec3 origin{0};
    dvec3 du{0}, dv{0};
    dvec3 duu{0}, duv{0}, dvv{0};
    double errorMetres = 0;  ///< How far the true surface strays from it.
    double curvature = 0;    ///< See Surface.
    dvec2 summit{0};         ///< Where in the world the sea is level.

    dvec3 seaAt(dvec2 uv) const {
        return origin + uv.x * (du + uv.x * duu + uv.y * duv) + uv.y * (dv + uv.y * dvv);
    }
    dvec3 upFrom(const dvec3& sea) const { return dvec3(0, 0, 1) + curvature * (sea - dvec3(summit, 0)); }
    dvec3 worldAt(dvec2 uv, double heightMetres) const {
        const dvec3 sea = seaAt(uv);
        return sea + heightMetres * upFrom(sea);
    }

    /// The ground's level frame at its middle, and up.
    dmat3 frame() const;
    /// Returns the length of its longer side.
    double lengthMetres() const { return std::max(glm::length(du + duu), glm::length(dv + dvv)); }
};

class Surface {
public:
    virtual ~Surface() = default;

    virtual dvec3 worldOf(dvec2 ground, double heightMetres) const = 0;
    /// The inverse: a point of the ground space, and metres above the sea.
    virtual dvec3 groundOf(const dvec3& world) const = 0;
    virtual SurfacePatch patch(const Box2& ground) const = 0;
    /// The widest square that one patch can follow.
    virtual double widestPatchMetres() const = 0;
    /// One over its radius; 0 if up is everywhere the same.
    virtual double curvature() const { return 0; }
    /// How far along x the world repeats; 0 if it does not.
    virtual double repeatMetres() const { return 0; }
    /// False if none of a square of ground is in the world.
    virtual bool holds(const Box2& /*ground*/) const { return true; }

    /// Two surfaces over one ground space are the same if these numbers are.
    virtual std::array<double, 3> identity() const = 0;

    /// The ground's level frame at a point, and up.
    dmat3 frameAt(dvec2 ground) const { return patch(Box2{ground, ground}.grown(1)).frame(); }
};

/// The world is the ground space itself, and z is metres above the sea.
class FlatSurface final : public Surface {
public:
    dvec3 worldOf(dvec2 ground, double heightMetres) const override { return {ground, heightMetres}; }
    dvec3 groundOf(const dvec3& world) const override { return world; }
    SurfacePatch patch(const Box2& ground) const override;
    double widestPatchMetres() const override;
    std::array<double, 3> identity() const override { return {}; }
};

/// The globe, in a frame that touches it at a summit: the point under the camera. The frame is moved and
/// turned to agree there with a chart of the neighbourhood, so that what is anchored to the world, such as
/// clouds, gusts and shadows' texels, stays in place as the camera moves. A region's chart is its own space.
class SphereSurface final : public Surface {
public:
    SphereSurface(std::shared_ptr<const GroundSpace> ground, dvec2 summitGround);

    dvec3 worldOf(dvec2 ground, double heightMetres) const override;
    dvec3 groundOf(const dvec3& world) const override;
    SurfacePatch patch(const Box2& ground) const override;
    double widestPatchMetres() const override;
    double curvature() const override;
    std::array<double, 3> identity() const override {
        return {curvature(), summitGround_.x, summitGround_.y};
    }

private:
    std::shared_ptr<const GroundSpace> ground_;
    dvec2 summitGround_;
    dmat3 globeFromWorld_;
    dvec2 summit_;
};

/// The world is Web Mercator, moved to the scene's centre and scaled to be true to size at one latitude.
class MercatorSurface final : public Surface {
public:
    MercatorSurface(std::shared_ptr<const GroundSpace> ground, double trueLatitudeDegrees);

    dvec3 worldOf(dvec2 ground, double heightMetres) const override;
    dvec3 groundOf(const dvec3& world) const override;
    SurfacePatch patch(const Box2& ground) const override;
    double widestPatchMetres() const override;
    double repeatMetres() const override { return wholeWorld_ ? kEquatorMetres * scale_ : 0; }
    bool holds(const Box2& ground) const override;
    std::array<double, 3> identity() const override { return {0, scale_, 0}; }

    /// Takes EPSG:3857, and the copy of the world nearest to the scene.
    dvec2 worldFromMercator(dvec2 mercator) const;
    double metresPerMercatorUnit() const { return scale_; }

    static constexpr double kEquatorMetres = 2 * kPi * 6378137;
    static dvec2 lonLatFromMercator(dvec2 mercator);

private:
    std::shared_ptr<const GroundSpace> ground_;
    bool wholeWorld_;
    dvec2 centreMercator_;
    double scale_;
};

constexpr double kEquatorMetres = MercatorSurface::kEquatorMetres;

}  // namespace verdure
