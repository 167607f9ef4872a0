// What grass and the ground that stands in for it have in common.
#ifndef VERDURE_MEADOW_GLSL
#define VERDURE_MEADOW_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/lib/wind.glsl"

/// The light at a sward's root and at its tips, over the mean of what shows of it. The dissolve's test holds
/// them.
const float kRootLight = 0.1;
const float kTipLight = 0.97;
const float kGainFromAbove = 0.7;

/// A short or thin sward lets more light down to its roots.
float rootLightIn(float swardMetres) {
    return mix(0.5, kRootLight, smoothstep(0.1, 0.42, swardMetres));
}

/// `rise` is 0 at the roots and 1 at the tips. What the roots gain, the tips give up, so the mean stays.
float lightInSward(float rootLight, float rise) {
    return mix(rootLight, kTipLight - 0.55 * (rootLight - kRootLight), rise);
}

/// Grass rises out of the shadows of hummocks, so it takes its sun this far above the ground.
const float kSwardLightMetres = 0.25;

/// The share of flowers and herbs that are over.
float wilt(LandBlock land) {
    return saturate(max(land.autumn, 1.8 * land.dormancy));
}

/// `look` is a colour of a layer's own, and the share that takes the turf's. What wilts fades to that too.
vec3 inSeason(LandBlock land, vec3 turf, vec4 look) {
    return mix(look.rgb + look.a * turf, turf, wilt(land));
}

/// Flowers and seed heads stand above the leaves, so they fill a meadow that is seen at a slant.
/// Those drawn as clumps are not the ground's to show. Far past the dissolve they count for less: photographs
/// show far meadows green.
vec4 seenFrom(vec4 look, float elevationSine, float grassPixels) {
    float gain = (1.4 - 0.9 * shareAsClumps(grassPixels)) / pow(clamp(elevationSine, 0.125, 1.0), 0.95);
    gain = mix(1.0, gain, square(saturate(grassPixels / (0.55 * kDissolvedClumpPixels))));
    vec4 weighted = look * vec4(vec3(gain), 1.0);
    return weighted / (look.a + gain * (1.0 - look.a));
}

/// Bushes are drawn until they are about two pixels tall. From a slant they hide more of the ground.
float shrubsSeenFrom(vec4 use, float elevationSine, float pixelsPerMetre) {
    float cover = use.y * saturate(1.0 - 4.0 * (use.x + use.w));
    return cover * (1.0 - smoothstep(0.7, 3.0, pixelsPerMetre)) *
           (0.9 + 0.45 / clamp(elevationSine, 0.15, 1.0));
}

/// Bent grass shows its paler side, so a gust is seen to cross a meadow.
float gustSheen(WindBlock wind, vec2 position) {
    return 1.0 + 0.22 * wind.flutter * (gustAt(wind, position) - 1.0);
}

#endif
