// What the ground is made of: turf, litter, soil, scree, rock and snow, by slope, height and cover.
#ifndef VERDURE_GROUND_MATERIAL_GLSL
#define VERDURE_GROUND_MATERIAL_GLSL

#include "shaders/lib/noise.glsl"
#include "shaders/lib/terrain_quads.glsl"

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
};

vec4 streaksAlong(float eighthTurns, vec2 metres, float footprintMetres) {
    vec2 along = round(turnBy(mod(eighthTurns, 4.0) * kPi / 4.0));
    return noiseAt(turned(metres, vec2(along.x, -along.y)) * vec2(0.125, 1.0), vec2(1.0, 0.0), 1024.0, 0.7 * footprintMetres);
}

/// Bends the rows in which a texture's repeats would line up. `waves` are whole, per kGroundPeriodMetres.
vec2 meander(vec2 metres, vec2 waves) {
    vec2 radiansPerMetre = 2.0 * kPi * waves / kGroundPeriodMetres;
    return 0.11 * sin(radiansPerMetre * (metres.yx + vec2(metres.x, -metres.y))) / radiansPerMetre;
}

Grain grainAt(vec2 metres, vec3 normal, float footprintMetres) {
    float aspect = atan(normal.y, normal.x + 1e-6) * 4.0 / kPi;
    vec2 weights = normalize(vec2(1.0 - fract(aspect), fract(aspect))) * smoothstep(0.05, 0.45, length(normal.xy));
    vec4 streaks = weights.x * streaksAlong(floor(aspect), metres, footprintMetres) + weights.y * streaksAlong(floor(aspect) + 1.0, metres, footprintMetres);
    vec4 vast = noiseAt(metres, vec2(1.0, 0.0), 8192.0, footprintMetres);
    metres += meander(metres, vec2(7.0, 9.0)) + meander(metres, vec2(43.0, 53.0));
    vec4 fine = noiseAt(metres, vec2(3.0, -2.0), 64.0, footprintMetres);
    // From afar, only its repetition would show.
    vec4 sward = tap(swardTexture, metres + 0.012 * fine.wx, vec2(4.0, 1.0), 8.0, footprintMetres) * saturate(1.2 - footprintMetres / 0.1);
    return Grain(vast, noiseAt(metres, vec2(2.0, 1.0), 512.0, footprintMetres),
                 fine, streaks,
                 tap(rockTexture, metres + 3.0 * streaks.ww, vec2(5.0, 0.0), 4096.0, footprintMetres),
                 tap(rockTexture, metres, vec2(7.0, 0.0), 1024.0, footprintMetres), tap(rockTexture, metres, vec2(9.0, 0.0), 128.0, footprintMetres),
                 sward);
}

struct Ground {
    vec3 albedo;
    vec2 tilt;     ///< Added to the terrain's slope.
    float blades;  ///< The share that stands upright, and so catches a low sun.
};

Ground blend(Ground under, Ground over, float share) {
    return Ground(mix(under.albedo, over.albedo, share), mix(under.tilt, over.tilt, share), mix(under.blades, over.blades, share));
}

Ground turf(Site site, Grain grain, float alpine) {
    float patches = 0.1 * grain.vast.y + 0.1 * grain.middle.y + 0.09 * grain.fine.y + 0.09 * grain.streaks.y + 0.15 * grain.sward.x;
    float dry = saturate(land.dryness + patches - 0.25 * site.hollow - 0.15 * site.normal.y + 0.2 * alpine + 0.25 * land.autumn - 0.2 * land.freshness);
    vec3 green = mix(vec3(0.038, 0.068, 0.02), vec3(0.08, 0.11, 0.028), saturate(0.5 + 0.2 * grain.middle.z + 0.14 * grain.vast.z + 0.3 * land.freshness));
    vec3 albedo = mix(green, vec3(0.175, 0.145, 0.075), mix(dry, 0.75 + 0.25 * dry, land.dormancy));
    return Ground(albedo * (1.0 + 0.9 * grain.sward.x) * (1.0 + 0.15 * grain.fine.z), 0.06 * grain.fine.xw + 0.04 * grain.middle.zw, 1.0);
}

/// Dwarf shrubs and coarse herbs.
Ground heath(Grain grain) {
    vec3 albedo = mix(vec3(0.03, 0.05, 0.018), vec3(0.085, 0.045, 0.022), max(0.8 * land.autumn, land.dormancy));
    return Ground(albedo * max(1.0 + 0.22 * grain.fine.z + grain.sward.y, 0.2), 0.5 * grain.stones.xy, 1.0);
}

Ground litter(Grain grain) {
    vec3 fallen = mix(vec3(0.085, 0.06, 0.033), vec3(0.15, 0.085, 0.032), 0.6 * land.autumn) * max(1.0 + 0.16 * grain.fine.w + 0.2 * grain.fine.z, 0.3);
    float moss = smoothstep(-0.1, 0.9, 0.6 * grain.middle.y + 0.75 * grain.fine.x + 1.6 * grain.sward.x + 0.4 - 2.0 * land.dryness);
    vec3 albedo = mix(fallen * (1.0 + 1.2 * grain.sward.y), vec3(0.052, 0.068, 0.018) * (1.0 + grain.sward.x + 0.15 * grain.fine.z), 0.9 * moss);
    return Ground(albedo, 0.11 * grain.fine.yz, 0.3);
}

vec3 stoneColour(Grain grain) {
    return mix(vec3(0.135, 0.14, 0.135), vec3(0.2, 0.185, 0.15), saturate(0.4 + 0.2 * grain.vast.w + 0.1 * grain.middle.w + 0.14 * grain.streaks.w));
}

Ground scree(Grain grain) {
    float pebbles = 1.0 + 0.3 * grain.sward.z + 0.6 * grain.stones.w + 0.13 * grain.fine.z + 0.1 * grain.middle.z + 0.12 * grain.streaks.z;
    return Ground(1.1 * stoneColour(grain) * max(pebbles, 0.2), 0.7 * grain.stones.xy + 0.12 * grain.blocks.xy, 0.0);
}

Ground rock(Grain grain) {
    float stains = 1.0 + 0.35 * grain.crags.w + 0.55 * grain.blocks.w + 0.3 * grain.stones.w + 0.08 * grain.fine.z + 0.12 * grain.middle.z + 0.1 * grain.streaks.x;
    float joints = saturate(1.0 + 0.5 * grain.crags.z + 0.9 * grain.blocks.z + 0.6 * grain.stones.z);
    return Ground(0.9 * stoneColour(grain) * max(stains * joints, 0.15), 0.8 * grain.crags.xy + 1.1 * grain.blocks.xy + 0.7 * grain.stones.xy, 0.0);
}

float snowShare(Site site, Grain grain, float slope, float altitudeMetres) {
    float drift = 0.14 * grain.vast.y + 0.08 * grain.middle.x + 0.04 * grain.fine.x + 0.14 * grain.streaks.x + 0.6 * site.hollow + 0.5 * site.normal.y -
                  0.4 * grain.crags.z - 0.4 * grain.blocks.z;
    float depth = max((altitudeMetres - land.snowLineMetres) / 260.0, land.snow > 0.0 ? 3.2 * land.snow - 1.4 - 0.5 * site.shelter : -9.0);
    return smoothstep(-0.06, 0.06, min(depth + drift, 2.2 * (1.05 - slope) + drift));
}

Ground groundAt(Site site, Grain grain, float altitudeMetres) {
    float slope = length(site.normal.xy) / site.normal.z;
    float alpine = smoothstep(-150.0, 500.0, altitudeMetres - land.treeLineMetres);
    float bare = slope + 0.045 * grain.vast.x + 0.4 * alpine + 0.4 * land.dryness - 0.7 * site.shelter;
    float shrubby = 0.7 * grain.middle.x + 0.5 * grain.fine.w + 0.5 * grain.vast.x - 0.5 * grain.streaks.y + grain.sward.y + 1.6 * min(slope, 0.5) + 4.0 * site.shelter;
    float stony = bare + 0.07 * grain.streaks.x + 0.06 * grain.middle.z + 0.05 * grain.fine.x + 0.06 * grain.sward.w + 0.2 * grain.stones.z;
    float craggy = mix(slope, bare, 0.45) - 0.18 * site.hollow + 0.3 * grain.crags.z + 0.3 * grain.blocks.z + 0.06 * grain.stones.z - 0.03 * grain.streaks.x;

    Ground ground = blend(turf(site, grain, alpine), heath(grain), 0.85 * smoothstep(0.9, 2.1, shrubby));
    ground = blend(ground, litter(grain), smoothstep(0.25, 0.6, site.shelter + 0.05 * grain.middle.z + 0.06 * grain.fine.y + 0.1 * grain.sward.y));
    ground = blend(ground, scree(grain), smoothstep(0.68, 0.86, stony));
    ground = blend(ground, rock(grain), smoothstep(0.84, 0.94, craggy));
    Ground snow = Ground(vec3(0.8, 0.82, 0.85), 0.02 * grain.fine.wy + 0.02 * grain.middle.wy, 0.0);
    return blend(ground, snow, snowShare(site, grain, slope, altitudeMetres));
}

#endif
