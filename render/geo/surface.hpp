// A Surface places a scene's ground in the world that a camera sees. It only projects: quads and
// plants are the same under every one.
#pragma once

#include <memory>

#include "render/geo/ground_space.hpp"

namespace verdure {

/// The world positions of a square of ground, as a quadratic in (u, v), each from 0 to 1 across it.
struct SurfacePatch {
    dvec3 origin{0};
    dvec3 du{0}, dv{0};
    dvec3 duu{0}, duv{0}, dvv{0};

    dvec3 worldAt(dvec2 uv, double heightMetres) const {
        return origin + uv.x * (du + uv.x * duu + uv.y * duv) + uv.y * (dv + uv.y * dvv) +
               dvec3(0, 0, heightMetres);
    }
};

class Surface {
public:
    virtual ~Surface() = default;

    virtual SurfacePatch patch(const Box2& ground) const = 0;
    /// The widest square that one patch can follow.
    virtual double widestPatchMetres() const = 0;
};

/// The world is the ground space itself, and z is metres above the sea.
class FlatSurface final : public Surface {
public:
    SurfacePatch patch(const Box2& ground) const override;
    double widestPatchMetres() const override;
};

/// The world is Web Mercator, moved and scaled to be true to size at the scene's centre.
class MercatorSurface final : public Surface {
public:
    explicit MercatorSurface(std::shared_ptr<const GroundSpace> ground);

    SurfacePatch patch(const Box2& ground) const override;
    double widestPatchMetres() const override;

    /// Takes EPSG:3857, and the copy of the world nearest to the scene.
    dvec2 worldFromMercator(dvec2 mercator) const;
    double metresPerMercatorUnit() const { return scale_; }

private:
    std::shared_ptr<const GroundSpace> ground_;
    dvec2 centreMercator_;
    double scale_;
};

constexpr double kEquatorMetres = 2 * kPi * 6378137;

}  // namespace verdure
