// Wind in three layers: trunk, branch and leaf. Every term is a multiple of the wind's strength.
#ifndef VERDURE_WIND_GLSL
#define VERDURE_WIND_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"

/// The wind's pressure over its mean, as gusts travel past.
float gustAt(WindBlock wind, vec2 position) {
    float gust = 1.0;
    for (int index = 0; index < 4; ++index) {
        vec4 wave = wind.gusts[index];
        gust += wave.w * sin(dot(wave.xy, position) + wave.z);
    }
    return max(gust, 0.1);
}

/// How far a plant's top has moved, as a share of its height. Taller plants sway more slowly.
vec2 trunkBend(WindBlock wind, vec2 position, float heightMetres, float flexibility, uint traits) {
    vec4 own = 2.0 * kPi * unpackUnorm4x8(mixBits(traits ^ 0x5a17u));
    vec4 weights =
        saturate(1.0 - abs(vec4(0.0, 1.0, 2.0, 3.0) - clamp((heightMetres - 8.0) / 9.0, 0.0, 3.0)));
    float along = 0.65 + 0.45 * dot(weights, sin(wind.swayPhases + own));
    float across = 0.25 * dot(weights, cos(wind.swayPhases + own.wzyx));
    return wind.bend * flexibility * gustAt(wind, position) * turned(vec2(along, across), wind.downwind);
}

/// The tangent of the angle at which grass leans. Waves of some metres, whole in kGroundPeriodMetres, run
/// through it.
vec2 grassBend(WindBlock wind, vec2 position, vec2 groundMetres, float chance) {
    vec2 phases = 2.0 * kPi / kGroundPeriodMetres * (groundMetres * mat2(1709.0, 1021.0, -1283.0, 2551.0));
    vec2 waves = sin(wind.branchPhases - phases + 2.5 * chance);
    return 0.75 * wind.flutter * gustAt(wind, position) *
           turned(vec2(0.8 + 0.3 * waves.x, 0.22 * waves.y), wind.downwind);
}

/// A limb streams downwind and bobs, the more the further out.
vec3 branchSway(WindBlock wind, float reachMetres, float phaseTurns, vec2 bend) {
    vec2 waves = sin(wind.branchPhases + 2.0 * kPi * phaseTurns * vec2(1.0, 3.0));
    return reachMetres * vec3(bend * (1.2 + 1.3 * waves.x), 1.4 * length(bend) * waves.y);
}

/// The angles, in radians, by which a spray of leaves has tipped.
vec2 leafFlutter(WindBlock wind, float phaseTurns, vec2 bend) {
    return wind.flutter * min(12.0 * length(bend), 0.3) *
           sin(wind.leafPhases + 2.0 * kPi * phaseTurns * vec2(1.0, 5.0));
}

#endif
