// Fog of three kinds: by distance, in the valleys, and in volumes.
#ifndef VERDURE_FOG_GLSL
#define VERDURE_FOG_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/noise.glsl"

/// Valley fog thickens over this depth below its top, which rises and falls by about half as much.
const float kFogTopMetres = 70.0;

/// `metres` along a ray from `origin`, whose z is above the sea.
struct FogPath {
    vec3 origin;
    vec3 direction;
    float metres;
};

/// The integral of the valley fog's density, from its top down to a depth.
float fogAbove(float depthMetres) {
    float ramp = clamp(depthMetres, 0.0, kFogTopMetres);
    return ramp * ramp * ramp / (3.0 * square(kFogTopMetres)) + max(depthMetres - kFogTopMetres, 0.0);
}

float valleyDepth(FogLayers fog, FogPath path, float topMetres) {
    // A path is given some rise, so that the quotient has digits.
    float rise = path.direction.z * path.metres;
    rise = abs(rise) < 0.5 ? 0.5 : rise;
    float start = topMetres - path.origin.z;
    return fog.valleyPerMetre * path.metres * (fogAbove(start) - fogAbove(start - rise)) / rise;
}

/// Density falls as 1 - r² from the centre.
float volumeDepth(FogPath path, FogBall ball) {
    vec3 origin = (path.origin - ball.centre) * ball.inverseRadii;
    vec3 direction = path.direction * ball.inverseRadii;
    float speed = length(direction);
    float middle = -dot(origin, direction) / speed;
    vec3 nearest = origin + middle * direction / speed;
    float peak = max(1.0 - dot(nearest, nearest), 0.0);
    vec2 ends = clamp(vec2(0.0, speed * path.metres) - middle, -sqrt(peak), sqrt(peak));
    vec2 integrals = ends * (peak - ends * ends / 3.0);
    return ball.perMetre * (integrals.y - integrals.x) / speed;
}

float swellAt(FogLayers fog, sampler2DArray grains, vec2 position, float footprintMetres) {
    vec4 noise =
        noiseAt(grains, fog.eyeInNoise + position, vec2(1.0, 1.0), kGroundPeriodMetres, footprintMetres);
    return 0.8 * noise.w + 0.45 * noise.x;
}

FogPath fogPathOf(Sight sight, float eyeAltitudeMetres, float curvature) {
    FogPath path =
        FogPath(sight.position + sight.toViewer * sight.distanceMetres + vec3(0.0, 0.0, eyeAltitudeMetres),
                -sight.toViewer, sight.distanceMetres);
    // The sea falls away under the path.
    path.direction.z += 0.5 * curvature * path.metres * dot(path.direction.xy, path.direction.xy);
    return path;
}

/// What the fog on a path does.
struct FogVeil {
    float clear;  ///< The share of what lies behind that shows.
    vec3 radiance;
    float distanceMetres;  ///< The air hazes the fog's own light over this distance.
};

/// `volumes` is the sum of volumeDepth over the scene's volumes. See mipDitherOf for `mipDither`.
FogVeil fogAlong(CameraBlock camera, LightBlock light, FogLayers fog, sampler2DArray grains, FogPath path,
                 float volumes, bool toSky, float mipDither) {
    float toTop = (fog.topMetres - 0.5 * kFogTopMetres - path.origin.z) /
                  (abs(path.direction.z) < 1e-4 ? 1e-4 : path.direction.z);
    float entry = toTop > 0.0 ? min(toTop, path.metres) : path.metres;
    vec2 at = path.origin.xy + entry * path.direction.xy;
    float footprint = mipDither * max(10.0, 4.0 * (isOrthographic(camera) ? 1.0 : entry) / camera.pixelScale);
    float swell = swellAt(fog, grains, at, footprint);
    float valley = valleyDepth(fog, path, fog.topMetres + 0.3 * kFogTopMetres * min(swell - 1.0, 0.0));

    float level =
        toSky ? min(path.metres, kDistanceFogCeilingMetres / max(path.direction.z, 1e-3)) : path.metres;
    float clear = exp(-valley - volumes - fog.perMetre * level) *
                  (1.0 - saturate((level - fog.linear.x) * fog.linear.y));

    // From above, the swells of the fog's top have a sunny side. From within, it darkens with depth.
    float below = fog.valleyPerMetre * fogAbove(fog.topMetres - path.origin.z);
    float sunwardSlope = tanh(0.7 * (swell - swellAt(fog, grains, at + 90.0 * light.toSun.xy, footprint))) *
                         saturate(valley) * exp(-4.0 * below);
    float glow = 0.035 / pow(1.36 - 1.2 * dot(path.direction, light.toSun), 1.5) * exp(-0.4 * below);
    vec3 radiance = (fog.even + fog.sun * (0.1 * sunwardSlope + glow)) / (1.0 + 0.25 * below);
    return FogVeil(clear, fog.colour * max(radiance, 0.0), entry * saturate(valley) * exp(-4.0 * below));
}

#endif
