// What the ground is made of: turf, litter, soil, scree, rock and snow, by slope, height and cover.
#ifndef VERDURE_GROUND_MATERIAL_GLSL
#define VERDURE_GROUND_MATERIAL_GLSL

#include "shaders/lib/noise.glsl"
#include "shaders/lib/terrain_quads.glsl"

layout(binding = kRockUnit) uniform sampler2D rockTexture;
layout(binding = kSwardUnit) uniform sampler2D swardTexture;

/// The ground's textures at one point. Their periods share no short multiple, so no tiling shows.
struct Grain {
    vec4 broad;   ///< Noise of 400 m to 12 m.
    vec4 middle;  ///< Of 45 m to 1 m.
    vec4 fine;    ///< Of 3 m to 10 cm.
    vec4 crags;   ///< See makeRockTexture.
    vec4 stones;
    vec4 sward;  ///< See makeSwardTexture.
};

Grain grainAt(vec2 metres, float footprintMetres) {
    return Grain(noiseAt(metres, vec2(1.0, 0.0), 2048.0, footprintMetres), noiseAt(metres, vec2(2.0, 1.0), 512.0, footprintMetres),
                 noiseAt(metres, vec2(3.0, -2.0), 64.0, footprintMetres), tap(rockTexture, metres, vec2(3.0, 0.0), 1024.0, footprintMetres),
                 tap(rockTexture, metres, vec2(5.0, 0.0), 128.0, footprintMetres), tap(swardTexture, metres, vec2(4.0, 1.0), 8.0, footprintMetres));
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
    float patches = 0.1 * grain.broad.y + 0.075 * grain.middle.y + 0.07 * grain.fine.y - 0.07 * site.moisture;
    float dry = saturate(land.dryness + patches - 0.22 * site.hollow - 0.25 * site.normal.y + 0.2 * alpine + 0.2 * land.autumn - 0.2 * land.freshness);
    vec3 green = mix(vec3(0.05, 0.092, 0.022), vec3(0.105, 0.145, 0.035), saturate(0.5 + 0.16 * grain.middle.z + 0.14 * grain.broad.z + 0.3 * land.freshness));
    vec3 albedo = mix(green, vec3(0.23, 0.185, 0.085), mix(dry, 0.75 + 0.25 * dry, land.dormancy));
    return Ground(albedo * (1.0 + 0.9 * grain.sward.x) * (1.0 + 0.11 * grain.fine.z), 0.045 * grain.fine.xw + 0.03 * grain.middle.zw, 1.0);
}

Ground litter(Grain grain) {
    vec3 fallen = mix(vec3(0.125, 0.082, 0.048), vec3(0.2, 0.11, 0.04), 0.6 * land.autumn) * (1.0 + 0.12 * grain.fine.w);
    float moss = smoothstep(0.0, 1.4, 0.7 * grain.middle.y + 0.7 * grain.fine.x + grain.sward.x + 0.9 - 2.0 * land.dryness);
    vec3 albedo = mix(fallen * (1.0 + 1.1 * grain.sward.y), vec3(0.055, 0.085, 0.022) * (1.0 + grain.sward.x), 0.85 * moss);
    return Ground(albedo, 0.09 * grain.fine.yz, 0.3);
}

vec3 stoneColour(Grain grain) {
    return mix(vec3(0.2, 0.195, 0.19), vec3(0.27, 0.235, 0.19), saturate(0.45 + 0.22 * grain.broad.w + 0.12 * grain.middle.w));
}

Ground scree(Grain grain) {
    float pebbles = 1.0 + 0.3 * grain.sward.z + 0.45 * grain.stones.w + 0.08 * grain.fine.z + 0.06 * grain.middle.z;
    return Ground(1.12 * stoneColour(grain) * pebbles, 0.55 * grain.stones.xy, 0.0);
}

Ground rock(Grain grain) {
    float shade = (1.0 + 0.5 * grain.crags.w + 0.4 * grain.stones.w + 0.08 * grain.fine.z + 0.09 * grain.broad.z) * saturate(1.0 + 0.9 * grain.crags.z + 0.7 * grain.stones.z);
    return Ground(0.88 * stoneColour(grain) * max(shade, 0.15), 1.25 * grain.crags.xy + 0.8 * grain.stones.xy, 0.0);
}

float snowShare(Site site, Grain grain, float slope, float altitudeMetres) {
    float drift = 0.16 * grain.broad.y + 0.1 * grain.middle.x + 0.05 * grain.fine.x + 0.6 * site.hollow + 0.5 * site.normal.y - 0.4 * grain.crags.z;
    float depth = max((altitudeMetres - land.snowLineMetres) / 260.0, land.snow > 0.0 ? 3.2 * land.snow - 1.4 - 0.5 * site.cover : -9.0);
    return smoothstep(-0.06, 0.06, min(depth + drift, 2.2 * (1.05 - slope) + drift));
}

Ground groundAt(Site site, Grain grain, float altitudeMetres) {
    float slope = length(site.normal.xy) / site.normal.z;
    float alpine = smoothstep(-150.0, 500.0, altitudeMetres - land.treeLineMetres);
    float ragged = 0.06 * grain.broad.x + 0.05 * grain.middle.x + 0.025 * grain.fine.x;
    float bare = slope + ragged + 0.42 * alpine + 0.2 * land.dryness - 0.7 * site.cover;

    Ground ground = turf(site, grain, alpine);
    ground = blend(ground, litter(grain), smoothstep(0.22, 0.62, site.cover + 0.06 * grain.middle.z + 0.06 * grain.fine.y));
    ground = blend(ground, scree(grain), smoothstep(0.78, 0.95, bare + 0.08 * grain.sward.w + 0.12 * site.hollow + 0.15 * grain.stones.z));
    ground = blend(ground, rock(grain), smoothstep(0.8, 0.92, mix(slope, bare, 0.5) - 0.2 * site.hollow + 0.3 * grain.crags.z + 0.08 * grain.stones.z));
    Ground snow = Ground(vec3(0.8, 0.82, 0.85), 0.02 * grain.fine.wy + 0.02 * grain.middle.wy, 0.0);
    return blend(ground, snow, snowShare(site, grain, slope, altitudeMetres));
}

#endif
