#include "render/environment/atmosphere.hpp"

namespace verdure {
namespace {

using gpu::kEarthRadiusMetres, gpu::Medium;

constexpr vec3 kLandAlbedo{0.06F, 0.08F, 0.05F};

/// Written to keep its digits: the Earth's radius would swallow them.
float altitudeAlong(float altitude, float zenithCosine, float distance) {
    const float radius = kEarthRadiusMetres + altitude;
    const float gain = distance * (distance + 2 * radius * zenithCosine);
    return altitude + gain / (std::sqrt(square(radius) + gain) + radius);
}

/// Calls `step(middle, length)` along a ray through the whole atmosphere, with short steps first.
template <typename Step>
void stepOutwards(float altitude, float zenithCosine, int steps, Step step) {
    const float radius = kEarthRadiusMetres + altitude;
    const float reach = std::sqrt(square(radius * zenithCosine) +
                                  2 * radius * std::max(Atmosphere::kTopMetres - altitude, 100.0F)) -
                        radius * zenithCosine;
    for (int index = 0; index < steps; ++index) {
        const float start = reach * square(static_cast<float>(index) / static_cast<float>(steps));
        const float end = reach * square(static_cast<float>(index + 1) / static_cast<float>(steps));
        if (!step((start + end) / 2, end - start)) return;
    }
}

template <typename Integrate>
Grid<vec3> tabulate(ivec2 size, float floorMetres, Integrate integrate) {
    Grid<vec3> table(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const vec2 unit = vec2(x, y) / vec2(size - 1);
            table.at(x, y) = integrate(glm::mix(floorMetres, Atmosphere::kTopMetres, square(unit.y)),
                                       sunZenithCosineAt(unit.x));
        }
    }
    return table;
}

}  // namespace

float sunZenithCosineAt(float place) {
    const float root = 1.6F * place - 0.6F;
    return root * std::abs(root);
}

vec3 fibonacciDirection(int index, int count) {
    const float z = 1 - (2 * static_cast<float>(index) + 1) / static_cast<float>(count);
    const float turn = 2 * kPiF * static_cast<float>(index) / std::numbers::phi_v<float>;
    return {std::sqrt(1 - z * z) * vec2(std::cos(turn), std::sin(turn)), z};
}

Atmosphere::Atmosphere(const Weather& weather, float floorMetres, float shadedMetres)
    : floorMetres_(floorMetres),
      // Koschmieder: at the visibility, contrast has fallen to 2%.
      hazeExtinction_(
          std::max(static_cast<float>(3.912 / std::max(weather.visibilityMetres, kThickestHazeMetres)) -
                       gpu::airScattering(floorMetres).g,
                   0.0F)),
      overcast_(static_cast<float>(square(weather.cloudCover))),
      shadedMetres_(shadedMetres) {
    sunlight_ = tabulate({gpu::kSunHeights, gpu::kAtmosphereRows}, floorMetres,
                         [&](float altitude, float cosine) { return integrateSunlight(altitude, cosine); });
    multipleScattering_ = tabulate({24, 6}, floorMetres, [&](float altitude, float cosine) {
        return integrateMultipleScattering(altitude, cosine);
    });
}

Medium Atmosphere::mediumAt(float altitudeMetres) const {
    return gpu::mediumAt(altitudeMetres, floorMetres_, hazeExtinction_);
}

vec3 Atmosphere::lookUp(const Grid<vec3>& table, float altitudeMetres, float sunZenithCosine) const {
    const vec2 place(gpu::placeOfSunHeight(sunZenithCosine),
                     gpu::placeOfAltitude(altitudeMetres, floorMetres_));
    return table.bilinear(place * vec2(table.size() - 1));
}

vec3 Atmosphere::diffuseLight(float altitudeMetres, float sunZenithCosine) const {
    return lookUp(multipleScattering_, altitudeMetres, sunZenithCosine);
}

vec3 Atmosphere::sunlight(float altitudeMetres, float sunZenithCosine) const {
    return lookUp(sunlight_, altitudeMetres, sunZenithCosine);
}

vec3 Atmosphere::integrateSunlight(float altitudeMetres, float sunZenithCosine) const {
    vec3 depth(0);
    stepOutwards(altitudeMetres, sunZenithCosine, 24, [&](float distance, float length) {
        depth += mediumAt(std::max(altitudeAlong(altitudeMetres, sunZenithCosine, distance), floorMetres_))
                     .extinction *
                 length;
        return true;
    });
    constexpr float kSunRadius = 0.0047F;
    const float horizonCosine = -std::sqrt(2 * (altitudeMetres - floorMetres_) / kEarthRadiusMetres);
    return glm::exp(-depth) * glm::smoothstep(-3 * kSunRadius, kSunRadius, sunZenithCosine - horizonCosine);
}

// Hillaire's section 5.5: light scattered once arrives from all sides, and the further orders form a
// geometric series.
vec3 Atmosphere::integrateMultipleScattering(float altitudeMetres, float sunZenithCosine) const {
    constexpr int kDirections = 20;
    const vec3 toSun(std::sqrt(std::max(0.0F, 1 - square(sunZenithCosine))), 0, sunZenithCosine);
    vec3 arriving(0);
    vec3 feedback(0);
    for (int index = 0; index < kDirections; ++index) {
        const vec3 direction = fibonacciDirection(index, kDirections);
        const float start = altitudeMetres + 200;
        vec3 through(1);
        stepOutwards(start, direction.z, direction.z > 0 ? 12 : 96, [&](float distance, float length) {
            const float altitude = altitudeAlong(start, direction.z, distance);
            const Medium medium = mediumAt(std::max(altitude, floorMetres_));
            const float cosine = sunZenithCosine + distance * glm::dot(direction, toSun) / kEarthRadiusMetres;
            if (altitude < floorMetres_) {
                arriving +=
                    through * kLandAlbedo / kPiF * sunlight(floorMetres_, cosine) * std::max(cosine, 0.0F);
                return false;
            }
            const vec3 kept = glm::exp(-medium.extinction * length);
            const vec3 scattered = through * (1.0F - kept) * (medium.air + medium.haze) / medium.extinction;
            arriving += scattered * sunlight(altitude, cosine) / (4 * kPiF);
            feedback += scattered;
            through *= kept;
            return true;
        });
    }
    return arriving / (float{kDirections} - feedback);
}

std::vector<AirPath> Atmosphere::march(float altitudeMetres, vec3 direction, vec3 toSun,
                                       const std::vector<float>& distances) const {
    const float sunCosine = glm::dot(direction, toSun);
    const vec2 phases = gpu::phasesAt(sunCosine);
    std::vector<AirPath> paths;
    paths.reserve(distances.size());
    AirPath path;
    float reached = 0;
    bool onFloor = false;
    for (const float distance : distances) {
        const float middle = (reached + distance) / 2;
        const float along = altitudeAlong(altitudeMetres, direction.z, middle);
        onFloor = onFloor || (along < floorMetres_ && direction.z < 0);
        const float altitude = onFloor ? floorMetres_ : std::max(along, floorMetres_);
        const float cosine = toSun.z + (onFloor ? 0 : middle * sunCosine / kEarthRadiusMetres);
        const Medium medium = mediumAt(altitude);

        const vec3 sun = sunlight(altitude, cosine);
        const vec3 diffuse = diffuseLight(altitude, cosine);
        const vec3 clear =
            sun * (medium.air * phases.x + medium.haze * phases.y) + diffuse * (medium.air + medium.haze);
        // Under cloud, the air is lit evenly and in grey by what the cloud lets through.
        const vec3 underCloud =
            luminance(0.062F * std::max(cosine, 0.0F) * sun + 0.6F * diffuse) * (medium.air + medium.haze);
        const float shade = overcast_ * (1 - glm::smoothstep(0.0F, 1000.0F, altitude - shadedMetres_));
        const vec3 kept = glm::exp(-medium.extinction * (distance - reached));
        path.inscatter += kPiF * path.transmittance * (1.0F - kept) * glm::mix(clear, underCloud, shade) /
                          medium.extinction;
        path.transmittance *= kept;
        paths.push_back(path);
        reached = distance;
    }
    return paths;
}

}  // namespace verdure
