#include "render/environment/daylight.hpp"

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

using gpu::kNightSky;

constexpr vec3 kLandAlbedo{0.075F, 0.09F, 0.045F};
constexpr float kCirrusOverCloudsMetres = 5000;
/// A camera exposes a dark forest about a stop above a grey card.
constexpr float kDaylightExposure = 2.15F;

std::vector<float> sliceDistances() {
    std::vector<float> distances(gpu::kAirSlices);
    for (int slice = 0; slice < gpu::kAirSlices; ++slice) {
        distances[slice] =
            gpu::kAirUnitMetres * (std::exp2(gpu::kAirOctavesPerSlice * static_cast<float>(slice)) - 1);
    }
    return distances;
}

vec3 tableDirection(int bearing, int elevation) {
    const float signedRoot = 2 * static_cast<float>(elevation) / (gpu::kAirElevations - 1) - 1;
    const float z = signedRoot * std::abs(signedRoot);
    const float angle = 2 * std::asin(static_cast<float>(bearing) / (gpu::kAirBearings - 1));
    return {std::sqrt(1 - z * z) * vec2(std::cos(angle), std::sin(angle)), z};
}

void tabulateAir(const Atmosphere& atmosphere, const Sun& sun, float eyeMetres, Daylight& light) {
    const vec3 toSun(glm::length(dvec2(sun.direction)), 0, sun.direction.z);
    const std::vector<float> distances = sliceDistances();
    light.inscatter.resize(size_t{gpu::kAirBearings} * gpu::kAirElevations * gpu::kAirSlices);
    light.transmittance = Grid<vec4>({gpu::kAirSlices, gpu::kAirElevations});
    parallelFor(gpu::kAirElevations, [&](size_t row) {
        const auto elevation = static_cast<int>(row);
        for (int bearing = 0; bearing < gpu::kAirBearings; ++bearing) {
            const std::vector<AirPath> paths =
                atmosphere.march(eyeMetres, tableDirection(bearing, elevation), toSun, distances);
            for (int slice = 0; slice < gpu::kAirSlices; ++slice) {
                const AirPath& path = paths[slice];
                const vec3 night = 0.55F * kNightSky * std::min(1.0F, 6 * (1 - path.transmittance.g));
                light.inscatter[(slice * gpu::kAirElevations + row) * gpu::kAirBearings + bearing] =
                    vec4(path.inscatter + night, 1);
                light.transmittance.at(slice, elevation) = vec4(path.transmittance, 1);
            }
        }
    });
}

/// Stratus passes about a third of the light that falls on it (Kasten and Czeplak 1980). It mixes the sun
/// with the blue sky, and its droplets absorb a little red, so that light is nearly white at any hour.
vec3 underOvercast(const Daylight& light, float sunHeight, float cover) {
    constexpr vec3 kTint{0.96F, 1.0F, 1.07F};
    const vec3 passed =
        light.sunOnClouds * glm::mix(0.5F, 0.34F, cover) * (sunHeight + 0.1F) + 0.6F * light.clearSky;
    return glm::mix(passed, luminance(passed) * kTint, cover);
}

/// Irradiance to first order in the normal (Ramamoorthi and Hanrahan 2001), from sky, cloud and land.
void gatherAmbient(const Atmosphere& atmosphere, const Sun& sun, const Weather& weather, float landMetres,
                   Daylight& light) {
    constexpr int kDirections = 128;
    const auto cover = static_cast<float>(weather.cloudCover);
    const std::vector<float> distances = sliceDistances();
    const float sunHeight = std::max(static_cast<float>(sun.direction.z), 0.0F);
    for (int index = 0; index < kDirections / 2; ++index) {
        const vec3 direction = fibonacciDirection(index, kDirections);
        const vec3 sky =
            atmosphere.march(landMetres, direction, sun.direction, distances).back().inscatter + kNightSky;
        light.clearSky += sky * (4 * direction.z / kDirections);
        for (int axis = 0; axis < 3; ++axis)
            light.ambient[axis] += (1 - cover) * sky * (2 * direction[axis] / kDirections);
        light.ambient[3] += (1 - cover) * sky / float{kDirections};
    }
    // The CIE's overcast sky is three times as bright overhead as at the horizon. It gives a wall
    // about 3/7 of what it gives the ground.
    light.overcast = underOvercast(light, sunHeight, cover);
    light.ambient[2] += cover * light.overcast * (4.0F / 7);
    light.ambient[3] += cover * light.overcast * (3.0F / 7);
    const vec3 land =
        kLandAlbedo * (light.sun * sunHeight * (1 - cover) + light.ambient[3] + light.ambient[2]);
    light.ambient[2] -= land / 2.0F;
    light.ambient[3] += land / 2.0F;
}

/// Adapts only in part, as a photographer would, so that dusk still looks like dusk.
float exposureFor(const Daylight& light, const Sun& sun, const Weather& weather) {
    const auto facing =
        static_cast<float>((0.3 + 0.7 * std::max(sun.direction.z, 0.0)) * (1 - square(weather.cloudCover)));
    const float level = luminance(light.sun * facing + 1.6F * (light.ambient[3] + light.ambient[2]));
    return kDaylightExposure / std::pow(level + 1e-3F, 0.8F);
}

Daylight lightOnLand(const Atmosphere& atmosphere, const Sun& sun, const Weather& weather,
                     const Altitudes& altitudes) {
    const auto sunHeight = static_cast<float>(sun.direction.z);
    Daylight light{
        .sun = atmosphere.sunlight(altitudes.landMetres, sunHeight),
        .sunOnClouds = atmosphere.sunlight(altitudes.cloudMetres, sunHeight),
        .sunOnCirrus = atmosphere.sunlight(altitudes.cloudMetres + kCirrusOverCloudsMetres, sunHeight)};
    gatherAmbient(atmosphere, sun, weather, altitudes.landMetres, light);
    light.exposure = exposureFor(light, sun, weather);
    return light;
}

Sun sunAtHeight(double zenithCosine) {
    return {.direction = {std::sqrt(1 - square(zenithCosine)), 0, zenithCosine}};
}

/// See Daylight::bySunHeight.
std::vector<vec4> tabulateBySunHeight(const Atmosphere& atmosphere, const Weather& weather,
                                      const Altitudes& altitudes) {
    std::vector<vec4> texels(size_t{gpu::kSunHeights} * gpu::kAtmosphereRows * gpu::kSunHeightLayers);
    parallelFor(gpu::kSunHeights, [&](size_t column) {
        const auto write = [&](int layer, int row, vec3 value) {
            texels[static_cast<size_t>(layer * gpu::kAtmosphereRows + row) * gpu::kSunHeights + column] =
                vec4(value, 0);
        };
        const float cosine =
            std::min(sunZenithCosineAt(static_cast<float>(column) / (gpu::kSunHeights - 1)), 1.0F);
        for (int row = 0; row < gpu::kAtmosphereRows; ++row) {
            const float altitude = glm::mix(altitudes.floorMetres, Atmosphere::kTopMetres,
                                            square(static_cast<float>(row) / (gpu::kAtmosphereRows - 1)));
            write(gpu::kSunlightLayer, row, atmosphere.sunlight(altitude, cosine));
            write(gpu::kDiffuseLayer, row, atmosphere.diffuseLight(altitude, cosine));
        }
        const Daylight light = lightOnLand(atmosphere, sunAtHeight(cosine), weather, altitudes);
        for (int term = 0; term < 4; ++term) write(gpu::kAmbientLayer, term, light.ambient.at(term));
    });
    return texels;
}

Daylight computeDaylightAloft(const Sun& sun, const Weather& weather, const Altitudes& altitudes) {
    const Atmosphere atmosphere(weather, altitudes.floorMetres);
    Daylight light = lightOnLand(atmosphere, sun, weather, altitudes);
    // The exposure is for the sunnier side of all that is in sight.
    const double sightRadians =
        std::acos(gpu::kEarthRadiusMetres / (gpu::kEarthRadiusMetres + std::max(altitudes.eyeMetres, 0.0F)));
    const double elevation =
        std::min(std::asin(glm::clamp(sun.direction.z, -1.0, 1.0)) + sightRadians, kPi / 2);
    light.exposure = lightOnLand(atmosphere, sunAtHeight(std::sin(elevation)), weather, altitudes).exposure;
    light.bySunHeight = tabulateBySunHeight(atmosphere, weather, altitudes);
    light.hazePerMetre = atmosphere.hazePerMetre();
    return light;
}

Daylight computeDaylight(const Sun& sun, const Weather& weather, const Altitudes& altitudes) {
    const Atmosphere atmosphere(weather, altitudes.floorMetres, altitudes.shadedAirMetres);
    Daylight light = lightOnLand(atmosphere, sun, weather, altitudes);
    tabulateAir(atmosphere, sun, std::min(altitudes.eyeMetres, Atmosphere::kTopMetres), light);
    return light;
}

}  // namespace

std::shared_ptr<const Daylight> daylightOf(const Sun& sun, const Weather& weather, const Altitudes& altitudes,
                                           bool aloft) {
    static Cache<uint64_t, Daylight> cache("skies");
    return cache.get(
        hashValues(0, sun.direction, weather.visibilityMetres, weather.cloudCover, altitudes, aloft),
        [&] { return (aloft ? computeDaylightAloft : computeDaylight)(sun, weather, altitudes); });
}

}  // namespace verdure
