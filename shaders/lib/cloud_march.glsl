// Clouds as the eye sees them.
#ifndef VERDURE_CLOUD_MARCH_GLSL
#define VERDURE_CLOUD_MARCH_GLSL

#include "shaders/lib/air.glsl"
#include "shaders/lib/clouds.glsl"

const int kCloudSteps = 12;
const float kEarthRadiusMetres = 6.371e6;
const float kCloudExtinctionPerMetre = 0.012;

/// The distance along a ray to a height above the eye, over a round Earth.
float distanceToHeight(float sine, float heightMetres) {
    float reach = sqrt(max(square(sine) + 2.0 * heightMetres / kEarthRadiusMetres, 0.0));
    return max(2.0 * heightMetres / max(sine + reach, 1e-4), 0.0);
}

/// Positive inside a cloud. `rise` runs from 0 at the base to 1 at the highest tops.
float insideCloud(float mass, float rise) {
    return mass - 1.7 * square(rise) - 0.35 * square(saturate(1.0 - 9.0 * rise));
}

/// Light that has scattered many times falls off slowly with depth, as in two-stream theory.
vec3 cloudRadiance(float inside, float towardsSun, float rise, float sunCosine) {
    float depth = 4.5 * max(towardsSun, 0.0) + 1.2 * inside;
    float silver = 1.6 * pow(saturate(sunCosine), 12.0) * exp(-2.0 * depth);
    float diffuse = (0.62 * exp(-depth) + 0.42 / (1.0 + 0.3 * depth) * (0.2 + 0.8 * saturate(light.toSun.z))) * mix(0.72, 1.1, rise);
    return light.sunOnClouds * (diffuse + silver) + light.clearSky * mix(0.5, 1.1, rise);
}

vec3 withClouds(vec3 sky, vec3 direction, float pixelRadians, float jitter) {
    float near = distanceToHeight(direction.z, clouds.baseMetres);
    float far = min(distanceToHeight(direction.z, clouds.baseMetres + clouds.thicknessMetres), near + 9000.0);
    float stride = (far - near) / float(kCloudSteps);
    vec4 sum = vec4(0.0);
    for (int index = 0; index < kCloudSteps; ++index) {
        float range = near + (float(index) + jitter) * stride;
        vec3 point = direction * range;
        float rise = saturate((point.z + square(range) / (2.0 * kEarthRadiusMetres) - clouds.baseMetres) / clouds.thicknessMetres);
        float footprint = max(range * pixelRadians, 0.15 * stride);
        vec2 billowAt = clouds.eyeInNoise + (point.xy + rise * vec2(700.0, 400.0)) / clouds.periodMetres;
        float billow = noiseAt(billowAt, vec2(5.0, 2.0), 1.0, footprint / clouds.periodMetres).y;
        float inside = insideCloud(cloudMass(point.xy, footprint), rise) + 0.16 * billow;
        float towardsSun = insideCloud(cloudMass(point.xy + 220.0 * light.toSun.xy, footprint), rise + 220.0 * light.toSun.z / clouds.thicknessMetres);
        float opacity = (1.0 - exp(-kCloudExtinctionPerMetre * stride * smoothstep(0.0, 0.35, inside))) * (1.0 - sum.a);
        sum += opacity * vec4(cloudRadiance(max(inside, 0.0), towardsSun, rise, dot(direction, light.toSun)), 1.0);
    }
    Air air = airAlong(direction, near);
    return sky * (1.0 - sum.a) + sum.rgb * air.transmittance + sum.a * air.inscatter;
}

#endif
