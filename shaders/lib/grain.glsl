// The textures that all ground is made from.
#ifndef VERDURE_GRAIN_GLSL
#define VERDURE_GRAIN_GLSL

#include "shaders/lib/math.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/shared.h"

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

vec4 streaksAlong(sampler2DArray grains, float eighthTurns, vec2 metres, float footprintMetres) {
    vec2 along = round(turnBy(mod(eighthTurns, 4.0) * kPi / 4.0));
    return noiseAt(grains, turned(metres, vec2(along.x, -along.y)) * vec2(0.125, 1.0), vec2(1.0, 0.0), 1024.0,
                   0.7 * footprintMetres);
}

/// Bends the rows in which a texture's repeats would line up. `waves` are whole, per kGroundPeriodMetres.
vec2 meander(vec2 metres, vec2 waves) {
    vec2 radiansPerMetre = 2.0 * kPi * waves / kGroundPeriodMetres;
    return 0.11 * sin(radiansPerMetre * (metres.yx + vec2(metres.x, -metres.y))) / radiansPerMetre;
}

/// See mipDitherOf for `mipDither`.
Grain grainAt(sampler2DArray grains, vec2 metres, vec3 normal, float footprintMetres, float mipDither) {
    float tapMetres = mipDither * footprintMetres;
    float aspect = atan(normal.y, normal.x + 1e-6) * 4.0 / kPi;
    vec2 weights =
        normalize(vec2(1.0 - fract(aspect), fract(aspect))) * smoothstep(0.05, 0.45, length(normal.xy));
    vec4 streaks = weights.x * streaksAlong(grains, floor(aspect), metres, tapMetres) +
                   weights.y * streaksAlong(grains, floor(aspect) + 1.0, metres, tapMetres);
    vec4 vast =
        noiseAt(grains, metres, vec2(1.0, 0.0), 8192.0, tapMetres) * saturate(1.5 - footprintMetres / 200.0);
    metres += meander(metres, vec2(7.0, 9.0)) + meander(metres, vec2(43.0, 53.0));
    vec4 fine = noiseAt(grains, metres, vec2(3.0, -2.0), 64.0, tapMetres);
    // From afar, only its repetition would show.
    vec4 sward = tap(grains, kSwardLayer, metres + 0.012 * fine.wx, vec2(4.0, 1.0), 8.0, tapMetres) *
                 saturate(1.2 - footprintMetres / 0.1);
    return Grain(vast, noiseAt(grains, metres, vec2(2.0, 1.0), 512.0, tapMetres), fine, streaks,
                 tap(grains, kRockLayer, metres + 3.0 * streaks.ww, vec2(5.0, 0.0), 4096.0, tapMetres),
                 tap(grains, kRockLayer, metres, vec2(7.0, 0.0), 1024.0, tapMetres),
                 tap(grains, kRockLayer, metres, vec2(9.0, 0.0), 128.0, tapMetres), sward, footprintMetres);
}

#endif
