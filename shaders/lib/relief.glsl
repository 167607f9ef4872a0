// Light between things that are too small and close together for the shadow maps and the sky tiles: blades,
// leaves, sprays, and the ground beside them. What stands out from its neighbours in the picture catches more
// light, and what lies behind them gets less (after Luft et al. 2006).
#ifndef VERDURE_RELIEF_GLSL
#define VERDURE_RELIEF_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/shared.h"

/// The way to one neighbour, in pixels. The other lies opposite, so a plane has no relief at any slant.
vec2 toNeighbourPixels(float pixelsPerMetre, vec2 chance) {
    const float kReachMetres = 0.8;
    float reach = min(float(kReliefPixels) - 1.0, kReachMetres * pixelsPerMetre);
    return (1.0 + reach * chance.x) * turnBy(kPi * chance.y);
}

/// From -1 for a point far behind both neighbours to 1 for one far before them. It compares values of the
/// depth buffer, since those vary linearly across a plane. Things that only line up with each other do not
/// count.
float reliefOf(CameraBlock camera, float depth, vec2 neighbours, float apartMetres) {
    const float kMostGapMetres = 2.0;
    float metres = metresFromDepth(camera, depth);
    vec2 leads = (depth - neighbours) * (isOrthographic(camera) ? camera.depthRangeMetres : metres / depth);
    vec2 gaps = abs(leads);
    vec2 counted = 1.0 - smoothstep(0.3, 1.0, gaps / min(kMostGapMetres, 0.8 * metres + 1e-3));
    return dot(leads / (gaps + 1.5 * apartMetres), 0.5 * counted);
}

/// In a crown, one leaf gains the share that another loses, so the fitted mean light still holds. The blades
/// that stand out of a sward are its brightest already, so they gain less. This share was measured to keep
/// its mean.
float reliefOfBlade(float relief, vec3 toViewer) {
    return relief * (relief > 0.0 ? mix(0.55, 1.1, square(square(toViewer.z))) : 1.0);
}

#endif
