#include "render/environment/daylight.hpp"

#include "render/core/parallel.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

/// Stars and airglow, made far brighter than they are so that night is dark but readable. The sky
/// itself shows at about half of this.
constexpr vec3 kNightSky{3.2e-5F, 4.8e-5F, 8.4e-5F};
constexpr vec3 kLandAlbedo{0.075F, 0.09F, 0.045F};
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

/// Irradiance to first order in the normal (Ramamoorthi and Hanrahan 2001), from sky, cloud and land.
void gatherAmbient(const Atmosphere& atmosphere, const Sun& sun, const Weather& weather, float landMetres,
                   Daylight& light) {
    constexpr int kDirections = 128;
    const auto cover = static_cast<float>(weather.cloudCover);
    const std::vector<float> distances = sliceDistances();
    const float sunHeight = std::max(static_cast<float>(sun.direction.z), 0.0F);
    const vec3 cloud = light.sunOnClouds * glm::mix(0.5F, 0.3F, cover) * (sunHeight + 0.1F);
    const auto add = [&](vec3 direction, vec3 radiance) {
        for (int axis = 0; axis < 3; ++axis)
            light.ambient[axis] += radiance * (2 * direction[axis] / kDirections);
        light.ambient[3] += radiance / float{kDirections};
    };
    for (int index = 0; index < kDirections / 2; ++index) {
        const vec3 direction = fibonacciDirection(index, kDirections);
        const vec3 sky =
            atmosphere.march(landMetres, direction, sun.direction, distances).back().inscatter + kNightSky;
        light.clearSky += sky * (4 * direction.z / kDirections);
        add(direction, glm::mix(sky, cloud + 0.6F * sky, cover));
    }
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

}  // namespace

Daylight computeDaylight(const Sun& sun, const Weather& weather, const Altitudes& altitudes) {
    const Atmosphere atmosphere(weather, altitudes.floorMetres);
    const auto sunHeight = static_cast<float>(sun.direction.z);
    Daylight light{.sun = atmosphere.sunlight(altitudes.landMetres, sunHeight),
                   .sunOnClouds = atmosphere.sunlight(altitudes.cloudMetres, sunHeight)};
    gatherAmbient(atmosphere, sun, weather, altitudes.landMetres, light);
    light.exposure = exposureFor(light, sun, weather);
    tabulateAir(atmosphere, sun, std::min(altitudes.eyeMetres, Atmosphere::kTopMetres), light);
    return light;
}

}  // namespace verdure
