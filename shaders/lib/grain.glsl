// The textures that all ground is made from.
#ifndef VERDURE_GRAIN_GLSL
#define VERDURE_GRAIN_GLSL

#include "shaders/lib/math.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/shared.h"

/// The ground's textures at one point.
struct Grain {
    vec4 vast;      ///< Noise of 1.6 km to 50 m.
    vec4 broad;     ///< Noise of 260 m to 8 m.
    vec4 middle;    ///< Noise of 45 m to 1 m.
    vec4 fine;      ///< Noise of 3 m to 10 cm.
    vec4 streaks;   ///< Drawn out down the slope, as water and falling stones leave them.
    vec4 rock;      ///< See makeRockTexture.
    vec4 rubble;    ///< See makeRubbleTexture.
    vec4 tussocks;  ///< See makeTussockTexture.
    vec4 sward;     ///< See makeSwardTexture.
    float clutter;  ///< See clutterAt.
    float stubble;  ///< The same for short grass.
    float footprintMetres;
};

vec4 streaksAlong(sampler2DArray grains, float eighthTurns, vec2 metres, float footprintMetres) {
    vec2 along = round(turnBy(mod(eighthTurns, 4.0) * kPi / 4.0));
    return noiseAt(grains, turned(metres, vec2(along.x, -along.y)) * vec2(0.125, 1.0), vec2(1.0, 0.0), 1024.0,
                   0.7 * footprintMetres);
}

/// Where a texture starts in one band of a coarser noise. The bands wind, so its repeats never line up.
vec2 shiftInBand(float band) {
    return fract(floor(band) * vec2(0.618034, 0.414214));
}

/// Reads a texture whose first two channels are a slope, and turns that back into the ground's axes.
vec4 slopesAt(sampler2DArray grains, int layer, vec2 metres, vec2 turn, float periodMetres, float band,
              float footprintMetres) {
    vec4 texel =
        tap(grains, layer, metres + periodMetres * shiftInBand(band), turn, periodMetres, footprintMetres);
    return vec4(turned(texel.xy, normalize(vec2(turn.x, -turn.y))), texel.zw);
}

/// Noise is smooth, so its bands are blended, in a way that keeps its deviation.
vec4 unrepeatingNoiseAt(sampler2DArray grains, vec2 metres, vec2 turn, float periodMetres, float band,
                        float footprintMetres) {
    vec2 weights = normalize(vec2(1.0 - fract(band), fract(band)));
    return weights.x * noiseAt(grains, metres + periodMetres * shiftInBand(band), turn, periodMetres,
                               footprintMetres) +
           weights.y * noiseAt(grains, metres + periodMetres * shiftInBand(band + 1.0), turn, periodMetres,
                               footprintMetres);
}

/// Broken stone looks alike at every scale, so it is read at the two scales, four times apart, that suit the
/// footprint. It is therefore sharp from any distance, and never repeats within a few hundred pixels.
struct Scales {
    float finerPeriodMetres;
    float coarserShare;
};

Scales scalesFor(float footprintMetres, float finestPeriodMetres, float mostLevels) {
    float level = clamp(0.5 * log2(footprintMetres * 1300.0 / finestPeriodMetres), 0.0, mostLevels - 1e-3);
    return Scales(finestPeriodMetres * exp2(2.0 * floor(level)), fract(level));
}

/// A steep face takes its rock from the side, so that it is not stretched. Where the projection changes, the
/// break looks like one more joint. `jitter` makes that line ragged.
vec4 rockAt(sampler2DArray grains, vec3 metres, vec3 normal, float jitter, float footprintMetres,
            float mipDither) {
    const vec2 kDip = vec2(4.0, 1.0);
    bool steep = normal.z + jitter < 0.76;
    bool facesX = abs(normal.x) + jitter > abs(normal.y);
    vec2 at = steep ? vec2(facesX ? metres.y : metres.x, metres.z) : metres.xy;
    Scales scales = scalesFor(0.6 * footprintMetres, 1.0, 6.0);
    vec2 weights = normalize(vec2(1.0 - scales.coarserShare, scales.coarserShare));
    float tapMetres = mipDither * footprintMetres;
    vec4 rock =
        weights.x * slopesAt(grains, kRockLayer, at, kDip, 2.0 * scales.finerPeriodMetres, 0.0, tapMetres) +
        weights.y * slopesAt(grains, kRockLayer, at, kDip, 8.0 * scales.finerPeriodMetres, 0.0, tapMetres);
    vec2 fromSide = facesX ? vec2(-sign(normal.x) * rock.y, rock.x) : vec2(rock.x, -sign(normal.y) * rock.y);
    return vec4(steep ? fromSide : rock.xy, rock.zw);
}

/// What stands up from the ground hides a strip of it when seen at a slant. So a texture of such things is
/// drawn out away from the viewer, along one of a few fixed bearings so that it stays put as the camera
/// moves.
struct Slant {
    vec2 back;  ///< The turn that takes that bearing to the texture's first axis.
    float doublings;
};

/// `jitters` hide where the stretch or the bearing changes.
Slant slantOf(vec3 normal, vec3 toViewer, vec2 jitters) {
    float sine = max(dot(normal, toViewer), 0.04);
    vec2 away = sine * normal.xy - toViewer.xy + 1e-6;
    float sixteenths = floor(atan(away.y, away.x) * 8.0 / kPi + 0.5 + 0.5 * jitters.y);
    float doublings = clamp(floor(0.7 - log2(sine) + jitters.x), 0.0, 3.0);
    return Slant(doublings > 0.0 ? round(2.3 * turnBy(-sixteenths * kPi / 8.0)) : vec2(1.0, 2.0), doublings);
}

vec2 drawnOut(vec2 metres, Slant slant) {
    return turned(metres, slant.back) * vec2(exp2(-slant.doublings), 1.0);
}

/// The larger stones of the coarser scale lie over those of the finer. At a slant, the side of each that
/// faces the viewer is dark where it overhangs.
vec4 rubbleAt(sampler2DArray grains, vec2 metres, Slant slant, float band, float footprintMetres,
              float mipDither) {
    // Stones that went on growing with the distance would be as large as houses, and hide the cliffs.
    const float kLevelOfLargestStones = 2.35;
    float overhang = min(0.15 + 0.3 * slant.doublings, 0.7) * sign(slant.doublings);
    Scales scales = scalesFor(0.65 * footprintMetres, 2.0, kLevelOfLargestStones);
    vec2 at = drawnOut(metres, slant);
    float tapMetres = mipDither * footprintMetres * length(slant.back);
    const vec2 kTurn = vec2(1.0, 0.0);
    vec4 finer = slopesAt(grains, kRubbleLayer, at, kTurn, scales.finerPeriodMetres, band, tapMetres);
    vec4 coarser = slopesAt(grains, kRubbleLayer, at, kTurn, 4.0 * scales.finerPeriodMetres, band, tapMetres);
    vec4 rubble =
        mix(finer, coarser, smoothstep(-0.08, 0.08, coarser.z - mix(0.9, -0.7, scales.coarserShare)));
    return vec4(turned(rubble.xy, normalize(slant.back * vec2(1.0, -1.0))), rubble.z,
                rubble.w - overhang * rubble.x);
}

/// Heaps of litter, tufts and low bushes come in all sizes, so some are a few pixels wide from any distance.
/// The texture of leaves stands in for them, at that scale. Its strokes of grass stand in for stubble, and
/// are returned second. `jitter` hides where the scale changes.
vec2 clutterAt(sampler2DArray grains, vec2 metres, Slant slant, float jitter, float footprintMetres,
               float mipDither) {
    float acrossMetres = footprintMetres * exp2(-0.5 * slant.doublings);
    float periodMetres = exp2(clamp(floor(log2(450.0 * acrossMetres) + jitter), 1.0, 11.0));
    return tap(grains, kSwardLayer, drawnOut(metres, slant), vec2(1.0, 0.0), periodMetres,
               1.6 * mipDither * acrossMetres)
        .zx;
}

/// `metres` is a place in the textures, and an altitude. `mipDither` blurs them without changing the scale of
/// their stones: see mipDitherOf.
Grain grainAt(sampler2DArray grains, vec3 metres, vec3 normal, vec3 toViewer, float footprintMetres,
              float mipDither) {
    float tapMetres = mipDither * footprintMetres;
    float aspect = atan(normal.y, normal.x + 1e-6) * 4.0 / kPi;
    vec2 weights =
        normalize(vec2(1.0 - fract(aspect), fract(aspect))) * smoothstep(0.05, 0.45, length(normal.xy));
    vec4 streaks = weights.x * streaksAlong(grains, floor(aspect), metres.xy, tapMetres) +
                   weights.y * streaksAlong(grains, floor(aspect) + 1.0, metres.xy, tapMetres);
    vec4 vast = noiseAt(grains, metres.xy, vec2(1.0, 0.0), 8192.0, tapMetres) *
                saturate(1.5 - footprintMetres / 200.0);
    // The coarser noise bends it, so that its repeats do not line up.
    vec4 broad = noiseAt(grains, metres.xy + 70.0 * vast.w, vec2(3.0, 1.0), 4096.0, tapMetres) *
                 saturate(1.5 - footprintMetres / 20.0);
    vec4 middle = unrepeatingNoiseAt(grains, metres.xy, vec2(2.0, 1.0), 512.0, 2.6 * vast.w, tapMetres);
    // From afar, only the repetition of these two would show.
    vec4 fine =
        noiseAt(grains, metres.xy, vec2(3.0, -2.0), 64.0, tapMetres) * saturate(1.4 - footprintMetres / 0.15);
    vec4 sward =
        tap(grains, kSwardLayer, metres.xy + 8.0 * shiftInBand(fine.w), vec2(4.0, 1.0), 8.0, tapMetres) *
        saturate(1.2 - footprintMetres / 0.1);
    // Tussocks stand up, so from afar they show more than a flat texture's mean would.
    vec4 tussocks = slopesAt(grains, kTussockLayer, metres.xy, vec2(2.0, 3.0), 128.0,
                             middle.w + 0.04 * fine.x + 0.15 * sward.x, tapMetres);
    tussocks.z *= 1.0 + 0.7 * saturate(footprintMetres / 0.4);
    // Stone has no pattern that could alias, so at a slant it is kept sharp across the view.
    float stoneMetres = footprintMetres * pow(max(dot(normal, toViewer), 0.04), 0.33);
    vec2 jitters = 0.3 * (middle.zx + fine.yw);
    // Stones are lower than tufts for their width, so they are drawn out less.
    Slant ofStones = slantOf(normal, toViewer, jitters - vec2(1.0, 0.0));
    vec2 clutter = clutterAt(grains, metres.xy, slantOf(normal, toViewer, jitters), jitters.x,
                             footprintMetres, mipDither);
    return Grain(vast, broad, middle, fine, streaks,
                 rockAt(grains, metres, normal, 0.03 * (middle.z + fine.z), stoneMetres, mipDither),
                 rubbleAt(grains, metres.xy, ofStones, middle.w, stoneMetres, mipDither), tussocks, sward,
                 clutter.x, clutter.y, footprintMetres);
}

#endif
