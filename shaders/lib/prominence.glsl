// Light between things that are too small and close together for the shadow maps and the sky tiles: blades,
// leaves, sprays, and the ground beside them. What stands out from its neighbours in the picture catches more
// light, and what lies behind them gets less (after Luft et al. 2006).
#ifndef VERDURE_PROMINENCE_GLSL
#define VERDURE_PROMINENCE_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/shared.h"

/// The way to one neighbour, in pixels. The other lies opposite, so no point of a plane is prominent.
vec2 toNeighbourPixels(float pixelsPerMetre, vec2 chance) {
    const float kReachMetres = 0.8;
    float reach = min(float(kProminencePixels) - 1.0, kReachMetres * pixelsPerMetre);
    return (1.0 + reach * chance.x) * turnBy(kPi * chance.y);
}

/// How far a point stands out from two neighbours on opposite sides of it: from -1 if it lies far behind
/// both, to 1 if it lies far in front of both. The depths are values of the depth buffer, because those vary
/// linearly across a plane. A neighbour that is metres nearer or further belongs to something else, which
/// cannot shade the point, so it is left out.
float prominenceOf(CameraBlock camera, float depth, vec2 neighbours, float apartMetres) {
    const float kMostGapMetres = 2.0;
    float metres = metresFromDepth(camera, depth);
    vec2 leads = (depth - neighbours) * (isOrthographic(camera) ? camera.depthRangeMetres : metres / depth);
    vec2 gaps = abs(leads);
    vec2 counted = 1.0 - smoothstep(0.3, 1.0, gaps / min(kMostGapMetres, 0.8 * metres + 1e-3));
    return dot(leads / (gaps + 1.5 * apartMetres), 0.5 * counted);
}

/// What a point's light is multiplied by. With one sample a pixel, the whole gain would show as speckle.
float gainFromProminence(CameraBlock camera, float prominence) {
    return 1.0 + 0.5 * float(camera.samplesAcross) * prominence;
}

/// In a crown, one leaf gains the share that another loses, so the fitted mean light still holds. The blades
/// that stand out of a sward are its brightest already, so they gain less. This share was measured to keep
/// its mean.
float prominenceOfBlade(float prominence, vec3 toViewer) {
    return prominence * (prominence > 0.0 ? mix(0.55, 1.1, square(square(toViewer.z))) : 1.0);
}

/// Further off, grass dissolves into the ground, whose colour is fitted to grass that is lit evenly.
float shareOfProminenceOnGround(float pixelsPerMetre) {
    return smoothstep(10.0, 45.0, pixelsPerMetre);
}

#endif
