// Scattering in a spherical atmosphere of air, haze and ozone, after Hillaire 2020, "A Scalable and
// Production Ready Sky and Atmosphere Rendering Technique". Light is in units where the sun above
// the air gives an irradiance of 1, and radiance is kept times π, so a white surface shows its irradiance.
#pragma once

#include "render/core/grid.hpp"
#include "render/environment/conditions.hpp"
#include "shaders/atmosphere.h"

namespace verdure {

/// What a stretch of air adds to the light behind it, and the share of that light which it lets through.
struct AirPath {
    vec3 inscatter{0};
    vec3 transmittance{1};
};

class Atmosphere {
public:
    static constexpr float kTopMetres = gpu::kAtmosphereTopMetres;

    /// Dry haze reddens the light, but is never thicker than this. Anything more is mist, whose droplets are
    /// white. Weather reports draw the line at the same visibility.
    static constexpr double kThickestHazeMetres = 5000;

    /// The haze is as thick as the visibility says at `floorMetres`, the lowest land, and thins upwards.
    /// Clouds shade the air below `shadedMetres`.
    Atmosphere(const Weather& weather, float floorMetres, float shadedMetres = kTopMetres);

    /// Direct sunlight on a surface that faces it, clouds aside.
    vec3 sunlight(float altitudeMetres, float sunZenithCosine) const;
    /// The mean radiance of what has been scattered more than once.
    vec3 diffuseLight(float altitudeMetres, float sunZenithCosine) const;
    float hazePerMetre() const { return hazeExtinction_; }

    /// The air from a point out to each of the ascending `distances`. Rays that reach the floor run on along
    /// it.
    std::vector<AirPath> march(float altitudeMetres, vec3 direction, vec3 toSun,
                               const std::vector<float>& distances) const;

private:
    gpu::Medium mediumAt(float altitudeMetres) const;
    vec3 lookUp(const Grid<vec3>& table, float altitudeMetres, float sunZenithCosine) const;
    vec3 integrateSunlight(float altitudeMetres, float sunZenithCosine) const;
    vec3 integrateMultipleScattering(float altitudeMetres, float sunZenithCosine) const;

    float floorMetres_;
    float hazeExtinction_;
    float overcast_;
    float shadedMetres_;
    Grid<vec3> sunlight_;
    Grid<vec3> multipleScattering_;
};

/// The inverse of gpu::placeOfSunHeight.
float sunZenithCosineAt(float place);

/// The `index`-th of `count` directions spread evenly over the sphere, from the zenith down.
vec3 fibonacciDirection(int index, int count);

}  // namespace verdure
