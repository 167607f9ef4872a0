// Light between things that are too small and close together for the shadow maps and the sky tiles: blades,
// leaves, sprays, and the ground beside them. What stands out from its neighbours in the picture catches more
// light, and what lies behind them gets less (after Luft et al. 2006).
#ifndef VERDURE_RELIEF_GLSL
#define VERDURE_RELIEF_GLSL

#include "shaders/lib/math.glsl"
#include "shaders/shared.h"

/// The way to one neighbour, in pixels. The other lies opposite, so a plane has no relief at any slant.
vec2 toNeighbourPixels(float pixelsPerMetre, vec2 chance) {
    const float kReachMetres = 0.8;
    float reach = min(float(kReliefPixels) - 1.0, kReachMetres * pixelsPerMetre);
    return (1.0 + reach * chance.x) * turnBy(kPi * chance.y);
}

/// From -1 for a point far behind both neighbours to 1 for one far before them. `leadsMetres` is how much
/// nearer the camera it is than each. The function is odd, so one point gains the share that another loses,
/// and the fitted mean light still holds. Things that only line up with each other do not count.
float reliefOf(vec2 leadsMetres, float apartMetres) {
    vec2 gaps = abs(leadsMetres);
    vec2 shares = leadsMetres / (gaps + 1.5 * apartMetres) * (1.0 - smoothstep(0.6, 2.0, gaps));
    return 0.5 * (shares.x + shares.y);
}

#endif
