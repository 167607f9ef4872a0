#pragma once

#include "render/core/noise.hpp"
#include "render/geo/globe.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// fBm over a scene's ground, with wavelengths in metres. On a planet it is solid noise, cut by the globe,
/// so it knows nothing of faces.
inline float landNoise(const Scene& scene, dvec2 point, uint32_t seed, const Fractal& fractal,
                       double spacingMetres = 0) {
    if (!scene.planet) return fbm(point, seed, fractal, spacingMetres);
    if (fractal.wavelength <= spacingMetres) return 0;
    return fbm(kEarthRadiusMetres * scene.ground->directionOf(point), seed, fractal, spacingMetres);
}

/// Points of a planet's ground, in metres from its centre.
inline std::vector<dvec3> onGlobe(const Scene& scene, std::span<const dvec2> points) {
    std::vector<dvec3> places(points.size());
    std::ranges::transform(points, places.begin(), [&](dvec2 point) {
        return kEarthRadiusMetres * scene.ground->directionOf(point);
    });
    return places;
}

inline std::vector<float> landNoise(const Scene& scene, std::span<const dvec2> points, uint32_t seed,
                                    const Fractal& fractal, double spacingMetres = 0) {
    if (fractal.wavelength <= spacingMetres) return std::vector<float>(points.size(), 0);
    return scene.planet ? fbmOf(onGlobe(scene, points), seed, fractal, spacingMetres)
                        : fbmOf(points, seed, fractal, spacingMetres);
}

}  // namespace verdure
