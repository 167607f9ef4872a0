// The textures that all ground is made from.
#ifndef VERDURE_GRAIN_GLSL
#define VERDURE_GRAIN_GLSL

#include "shaders/lib/noise.glsl"

layout(binding = kRockUnit) uniform sampler2D rockTexture;
layout(binding = kSwardUnit) uniform sampler2D swardTexture;

/// The ground's textures at one point. Their periods share no short multiple, so no tiling shows.
struct Grain {
    vec4 vast;     ///< Noise of 1.6 km to 50 m.
    vec4 middle;   ///< Of 45 m to 1 m.
    vec4 fine;     ///< Of 3 m to 10 cm.
    vec4 streaks;  ///< Drawn out down the slope, as water and falling stones leave them.
    vec4 crags;    ///< See makeRockTexture.
    vec4 blocks;
    vec4 stones;
    vec4 sward;  ///< See makeSwardTexture.
    float footprintMetres;
};

vec4 streaksAlong(float eighthTurns, vec2 metres, float footprintMetres) {
    vec2 along = round(turnBy(mod(eighthTurns, 4.0) * kPi / 4.0));
    return noiseAt(turned(metres, vec2(along.x, -along.y)) * vec2(0.125, 1.0), vec2(1.0, 0.0), 1024.0,
                   0.7 * footprintMetres);
}

/// Bends the rows in which a texture's repeats would line up. `waves` are whole, per kGroundPeriodMetres.
vec2 meander(vec2 metres, vec2 waves) {
    vec2 radiansPerMetre = 2.0 * kPi * waves / kGroundPeriodMetres;
    return 0.11 * sin(radiansPerMetre * (metres.yx + vec2(metres.x, -metres.y))) / radiansPerMetre;
}

Grain grainAt(vec2 metres, vec3 normal, float footprintMetres) {
    float aspect = atan(normal.y, normal.x + 1e-6) * 4.0 / kPi;
    vec2 weights =
        normalize(vec2(1.0 - fract(aspect), fract(aspect))) * smoothstep(0.05, 0.45, length(normal.xy));
    vec4 streaks = weights.x * streaksAlong(floor(aspect), metres, footprintMetres) +
                   weights.y * streaksAlong(floor(aspect) + 1.0, metres, footprintMetres);
    vec4 vast =
        noiseAt(metres, vec2(1.0, 0.0), 8192.0, footprintMetres) * saturate(1.5 - footprintMetres / 200.0);
    metres += meander(metres, vec2(7.0, 9.0)) + meander(metres, vec2(43.0, 53.0));
    vec4 fine = noiseAt(metres, vec2(3.0, -2.0), 64.0, footprintMetres);
    // From afar, only its repetition would show.
    vec4 sward = tap(swardTexture, metres + 0.012 * fine.wx, vec2(4.0, 1.0), 8.0, footprintMetres) *
                 saturate(1.2 - footprintMetres / 0.1);
    return Grain(vast, noiseAt(metres, vec2(2.0, 1.0), 512.0, footprintMetres), fine, streaks,
                 tap(rockTexture, metres + 3.0 * streaks.ww, vec2(5.0, 0.0), 4096.0, footprintMetres),
                 tap(rockTexture, metres, vec2(7.0, 0.0), 1024.0, footprintMetres),
                 tap(rockTexture, metres, vec2(9.0, 0.0), 128.0, footprintMetres), sward, footprintMetres);
}

#endif
