// What the ground is made of: turf, litter, soil, sand, scree, rock and snow, by class, slope, height and
// cover.
#ifndef VERDURE_GROUND_MATERIAL_GLSL
#define VERDURE_GROUND_MATERIAL_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/meadow.glsl"
#include "shaders/lib/terrain_quads.glsl"

struct Ground {
    vec3 albedo;
    vec2 tilt;     ///< Added to the terrain's slope.
    float blades;  ///< The share that stands upright, and so catches a low sun.
};

Ground blend(Ground under, Ground over, float share) {
    return Ground(mix(under.albedo, over.albedo, share), mix(under.tilt, over.tilt, share),
                  mix(under.blades, over.blades, share));
}

float alpineShare(LandBlock land, float altitudeMetres) {
    return smoothstep(-150.0, 500.0, altitudeMetres - land.treeLineMetres);
}

float drynessAt(LandBlock land, Site site, Grain grain, float altitudeMetres) {
    float patches = 0.1 * grain.vast.y + 0.11 * grain.middle.y + 0.07 * grain.fine.y +
                    0.09 * grain.streaks.y + 0.15 * grain.sward.x;
    float place = -0.25 * site.hollow - 0.15 * site.normal.y + 0.2 * alpineShare(land, altitudeMetres);
    return saturate(land.dryness + patches + place + 0.25 * land.autumn - 0.2 * land.freshness);
}

Ground turf(LandBlock land, GroundBlock materials, Grain grain, float dry) {
    vec3 green = mix(materials.turf.reflectance, materials.turf.variant,
                     saturate(0.5 + 0.2 * grain.middle.z + 0.14 * grain.vast.z + 0.3 * land.freshness));
    vec3 albedo =
        mix(green, materials.turf.autumn, mix(smoothstep(-0.05, 1.0, dry), 0.75 + 0.25 * dry, land.dormancy));
    return Ground(albedo * (1.0 + 0.9 * grain.sward.x) * (1.0 + 0.15 * grain.fine.z),
                  0.06 * grain.fine.xw + 0.04 * grain.middle.zw, materials.turf.blades);
}

/// Dwarf shrubs and coarse herbs.
Ground heath(LandBlock land, GroundBlock materials, Grain grain) {
    vec3 albedo =
        mix(materials.heath.reflectance, materials.heath.autumn, max(0.8 * land.autumn, land.dormancy));
    return Ground(albedo * max(1.0 + 0.22 * grain.fine.z + grain.sward.y, 0.2), 0.5 * grain.stones.xy,
                  materials.heath.blades);
}

float slopeOf(Site site) {
    return length(site.normal.xy) / site.normal.z;
}

/// Turf, with heath on slopes and at the edges of woods.
Ground sward(LandBlock land, GroundBlock materials, Site site, Grain grain, float altitudeMetres) {
    float shrubby = 0.7 * grain.middle.x + 0.5 * grain.fine.w + 0.5 * grain.vast.x - 0.5 * grain.streaks.y +
                    grain.sward.y + 1.6 * min(slopeOf(site), 0.5) + 4.0 * site.shelter;
    return blend(turf(land, materials, grain, drynessAt(land, site, grain, altitudeMetres)),
                 heath(land, materials, grain), 0.8 * smoothstep(0.9, 2.3, shrubby));
}

vec3 ironTint(LandBlock land) {
    return 1.0 + land.soilRedness * vec3(0.1, -0.22, -0.6);
}

Ground soil(LandBlock land, GroundBlock materials, Grain grain) {
    float clods =
        1.0 + 0.1 * grain.fine.z + 0.08 * grain.middle.z + 0.25 * grain.sward.z + 0.2 * grain.stones.w;
    vec3 albedo = mix(materials.soil.reflectance, materials.soil.variant,
                      saturate(land.dryness + 0.12 * grain.middle.y + 0.1 * grain.fine.y));
    return Ground(albedo * ironTint(land) * clods, 0.07 * grain.fine.xz + 0.15 * grain.stones.xy,
                  materials.soil.blades);
}

Ground sand(LandBlock land, GroundBlock materials, Grain grain) {
    return Ground(materials.sand.reflectance * ironTint(land) *
                      (1.0 + 0.05 * grain.middle.x + 0.04 * grain.fine.z + 0.08 * grain.sward.z),
                  0.05 * grain.fine.wy + 0.04 * grain.middle.wy, materials.sand.blades);
}

Ground snow(LandBlock land, GroundBlock materials, Grain grain) {
    float dirt = 0.06 * (1.0 - land.snow) * saturate(0.6 + 0.6 * grain.streaks.x + 0.4 * grain.vast.x);
    return Ground(materials.snow.reflectance * (1.0 - 4.0 * dirt),
                  0.02 * grain.fine.wy + 0.02 * grain.middle.wy, materials.snow.blades);
}

Ground litter(LandBlock land, GroundBlock materials, Grain grain) {
    vec3 fallen = mix(materials.litter.reflectance, materials.litter.autumn, 0.6 * land.autumn) *
                  max(1.0 + 0.16 * grain.fine.w + 0.2 * grain.fine.z, 0.3);
    float moss = smoothstep(
        -0.1, 0.9,
        0.6 * grain.middle.y + 0.75 * grain.fine.x + 1.6 * grain.sward.x + 0.4 - 2.0 * land.dryness);
    float onTop = smoothstep(0.05, 0.35, grain.sward.y);  // Fresh leaves and twigs lie over the moss too.
    vec3 albedo = mix(fallen * max(1.0 + 2.0 * grain.sward.y, 0.1),
                      materials.litter.variant * (1.0 + grain.sward.x + 0.15 * grain.fine.z),
                      0.7 * moss * (1.0 - onTop));
    float hollows = max(1.0 + 0.55 * grain.stones.z + 0.35 * grain.stones.w + 0.16 * grain.fine.z, 0.2);
    return Ground(albedo * hollows, 0.11 * grain.fine.yz + 0.3 * grain.stones.xy, materials.litter.blades);
}

vec3 stoneColour(GroundMaterial stone, Grain grain) {
    return mix(stone.reflectance, stone.variant,
               saturate(0.4 + 0.2 * grain.vast.w + 0.1 * grain.middle.w + 0.14 * grain.streaks.w));
}

Ground scree(GroundBlock materials, Grain grain) {
    float pebbles = 1.0 + 0.3 * grain.sward.z + 0.6 * grain.stones.w + 0.13 * grain.fine.z +
                    0.18 * grain.middle.z + 0.16 * grain.streaks.z + 0.35 * grain.blocks.w;
    return Ground(stoneColour(materials.scree, grain) * max(pebbles, 0.2),
                  0.7 * grain.stones.xy + 0.12 * grain.blocks.xy, materials.scree.blades);
}

Ground rock(GroundBlock materials, Grain grain) {
    float stains = 1.0 + 0.55 * grain.crags.w + 0.85 * grain.blocks.w + 0.4 * grain.stones.w +
                   0.1 * grain.fine.z + 0.22 * grain.middle.z + 0.16 * grain.streaks.x;
    float joints = saturate(1.0 + 1.0 * grain.crags.z + 1.4 * grain.blocks.z + 0.6 * grain.stones.z);
    return Ground(stoneColour(materials.rock, grain) * max(stains * joints, 0.08),
                  1.2 * grain.crags.xy + 1.1 * grain.blocks.xy + 0.7 * grain.stones.xy,
                  materials.rock.blades);
}

float snowShare(LandBlock land, Site site, Grain grain, float slope, float altitudeMetres) {
    float drift = 0.14 * grain.vast.y + 0.08 * grain.middle.x + 0.04 * grain.fine.x + 0.14 * grain.streaks.x +
                  0.6 * site.hollow + 0.5 * site.normal.y - 0.4 * grain.crags.z - 0.4 * grain.blocks.z;
    float depth = max((altitudeMetres - land.snowLineMetres) / 260.0,
                      land.snow > 0.0 ? 3.2 * land.snow - 1.4 - 0.5 * site.shelter : -9.0);
    // Peaks and valleys within a pixel blur the snow line.
    float edge = 0.06 + min(grain.footprintMetres / 400.0, 3.0);
    return smoothstep(-edge, edge, min(depth + drift, 2.2 * (1.05 - slope) + drift));
}

/// Wet pebbles at the edge, and silt further out.
vec3 lakeBed(LandBlock land, GroundBlock materials, Grain grain, float depthMetres) {
    float silt = smoothstep(0.6, 3.0, depthMetres + 0.5 * grain.fine.w + 0.5 * grain.middle.x);
    vec3 pebbles =
        scree(materials, grain).albedo * saturate(1.0 + 1.3 * grain.stones.z) * vec3(0.62, 0.57, 0.43);
    return mix(pebbles, 0.28 * sand(land, materials, grain).albedo, 0.7 * silt);
}

/// A share of the ground as patches, not as a wash. `above` is the share that later materials will take.
float inPatches(float share, float above, float noise) {
    share = saturate(share / max(1.0 - above, 1e-3));
    return smoothstep(0.2, 0.8, share + 1.2 * noise * share * (1.0 - share));
}

Ground withStated(LandBlock land, GroundBlock materials, Ground ground, Surfacing stated, Grain grain) {
    float noise = 0.6 * grain.middle.z + 0.5 * grain.fine.x + 0.4 * grain.streaks.x + grain.sward.y;
    float stones = stated.scree + stated.rock + stated.snow;
    ground = blend(ground, soil(land, materials, grain), inPatches(stated.soil, stated.sand + stones, noise));
    ground = blend(ground, sand(land, materials, grain), inPatches(stated.sand, stones, -noise));
    ground =
        blend(ground, scree(materials, grain), inPatches(stated.scree, stated.rock + stated.snow, noise));
    return blend(ground, rock(materials, grain),
                 inPatches(stated.rock, stated.snow, 3.0 * (grain.crags.z + grain.blocks.z)));
}

/// A photo is taken to be of summer, so where grass grows it gives way as that wilts.
vec3 inPhoto(LandBlock land, vec3 albedo, Surfacing stated, Grain grain) {
    float detail = max(1.0 + 0.5 * grain.sward.x + 0.2 * grain.sward.z + 0.15 * grain.stones.w, 0.2);
    return mix(albedo, stated.photo.rgb * detail, stated.photo.a * (1.0 - wilt(land) * stated.grass));
}

Ground withPhoto(LandBlock land, Ground ground, Site site, Surfacing stated, Grain grain) {
    return Ground(inPhoto(land, ground.albedo, stated, grain), ground.tilt,
                  mix(ground.blades, max(stated.grass, 0.5 * site.shelter), stated.photo.a));
}

Ground groundAt(LandBlock land, GroundBlock materials, Site site, Surfacing stated, Grain grain,
                float altitudeMetres) {
    float slope = slopeOf(site);
    float bare = slope + 0.045 * grain.vast.x + 0.4 * alpineShare(land, altitudeMetres) + 0.4 * land.dryness -
                 0.7 * site.shelter - 0.35 * stated.turf;
    float stony = bare + 0.07 * grain.streaks.x + 0.06 * grain.middle.z + 0.05 * grain.fine.x +
                  0.06 * grain.sward.w + 0.2 * grain.stones.z;
    float craggy = mix(slope, bare, 0.45) - 0.18 * site.hollow + 0.3 * grain.crags.z + 0.3 * grain.blocks.z +
                   0.06 * grain.stones.z - 0.03 * grain.streaks.x;
    float shaded = max(site.shelter, kShelterOfLitter * stated.litter) + 0.05 * grain.middle.z +
                   0.06 * grain.fine.y + 0.1 * grain.sward.y;

    Ground ground = sward(land, materials, site, grain, altitudeMetres);
    ground.albedo = inSeason(land, ground.albedo, stated.meadow);
    ground = blend(ground, litter(land, materials, grain), smoothstep(0.25, 0.6, shaded));
    ground = withStated(land, materials,
                        blend(ground, scree(materials, grain), smoothstep(0.68, 0.86, stony)), stated, grain);
    ground = blend(ground, rock(materials, grain), smoothstep(0.84, 0.94, craggy));
    float glacier = inPatches(stated.snow, 0.0, grain.streaks.x - 2.0 * grain.crags.z);
    float snowy = max(snowShare(land, site, grain, slope, altitudeMetres), glacier);
    // A photo shows the summer's snow itself, but not the winter's.
    return blend(withPhoto(land, ground, site, stated, grain), snow(land, materials, grain),
                 snowy * (land.snow > 0.0 ? 1.0 : 1.0 - stated.photo.a));
}

#endif
