// What the ground is made of: turf, litter, soil, sand, scree, rock and snow, by class, slope, height and
// cover.
#ifndef VERDURE_GROUND_MATERIAL_GLSL
#define VERDURE_GROUND_MATERIAL_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/meadow.glsl"
#include "shaders/lib/snow_pack.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/lib/terrain_quads.glsl"

struct Ground {
    vec3 albedo;
    vec2 tilt;     ///< The slope of its own small bumps: see tilted.
    float blades;  ///< The share that stands upright, and so catches a low sun.
};

Ground blend(Ground under, Ground over, float share) {
    return Ground(mix(under.albedo, over.albedo, share), mix(under.tilt, over.tilt, share),
                  mix(under.blades, over.blades, share));
}

/// The tilt is taken along the ground, so that it counts for as much on a cliff as on the level.
vec3 tilted(vec3 normal, vec2 tilt) {
    float downhill = dot(normal.xy, tilt);
    return normalize(normal - vec3(tilt - normal.xy * downhill / (1.0 + normal.z), -downhill));
}

float alpineShare(LandBlock land, float altitudeMetres) {
    return smoothstep(-150.0, 500.0, altitudeMetres - land.treeLineMetres);
}

/// Water seeps along winding lines, which run down a slope and meander on the level.
float runnelAt(Site site, Grain grain) {
    float level = 1.0 - smoothstep(0.05, 0.3, length(site.normal.xy));
    float aside = (0.3 + 0.7 * level) * grain.broad.w + 0.6 * grain.streaks.w + 0.07 * grain.middle.x;
    // From afar the noises fade to 0, which would put a line everywhere.
    return saturate(1.3 - 6.0 * abs(aside)) * saturate(1.5 - grain.footprintMetres / 4.0) *
           smoothstep(-0.5, 0.5, 0.7 * grain.broad.z + 0.5 * grain.vast.z + 2.0 * site.hollow);
}

float drynessAt(LandBlock land, Site site, Grain grain, float altitudeMetres) {
    // Last year's dead grass lies in patches, which have edges. It shows most in spring.
    float thatch = smoothstep(
        0.7, 1.3, 0.5 * grain.middle.y + 0.65 * grain.broad.y + 0.35 * grain.vast.y + 1.3 * grain.tussocks.z);
    float patches = 0.1 * grain.vast.y + 0.11 * grain.broad.y + 0.055 * grain.middle.y + 0.06 * grain.fine.y +
                    0.07 * grain.streaks.y + 0.15 * grain.sward.x + 0.2 * grain.tussocks.z +
                    (0.25 + 0.35 * land.freshness) * thatch;
    float place = -0.35 * runnelAt(site, grain) - 0.25 * site.hollow - 0.15 * site.normal.y +
                  0.2 * alpineShare(land, altitudeMetres);
    return saturate(land.dryness + patches + place + 0.25 * land.autumn - 0.2 * land.freshness);
}

/// Rushes and sedges mark the ground where water gathers.
float dampnessAt(LandBlock land, Site site, Grain grain) {
    return smoothstep(0.9, 2.0,
                      0.5 * grain.middle.w + 0.65 * grain.broad.z + 0.35 * grain.vast.z -
                          0.8 * grain.tussocks.z + 1.5 * site.hollow + 2.0 * runnelAt(site, grain) -
                          1.5 * land.dryness + 0.3);
}

/// In autumn, fine grasses die to a pale straw. Coarse herbs, bracken and sedges die brown, and grow in
/// drifts. The finer grains are left out, since they fade with distance and would shift the mean colour.
vec3 deadGrass(LandBlock land, GroundBlock materials, Grain grain) {
    float coarse = smoothstep(-0.9, 1.1, 0.75 * grain.broad.w - 0.45 * grain.vast.x + 0.45 * grain.middle.x);
    vec3 tint = mix(vec3(1.15, 1.18, 1.25), vec3(0.68, 0.53, 0.58), coarse);
    return materials.turf.autumn * mix(vec3(1.0), tint, max(land.autumn, land.dormancy));
}

Ground turf(LandBlock land, GroundBlock materials, Grain grain, float dry) {
    vec3 green = mix(materials.turf.reflectance, materials.turf.variant,
                     saturate(0.5 + 0.14 * grain.middle.z + 0.18 * grain.broad.z + 0.12 * grain.vast.z) +
                         0.25 * land.freshness);
    // The lushest patches keep some green through the winter, though not through a drought.
    float lush = smoothstep(-0.8, 0.7, -0.6 * grain.vast.y - 0.65 * grain.broad.y - 0.3 * grain.middle.y) *
                 saturate(1.0 - 1.5 * land.dryness);
    vec3 albedo = mix(green, deadGrass(land, materials, grain),
                      mix(smoothstep(-0.05, 1.0, dry), 0.8 + 0.2 * dry - 0.75 * lush, land.dormancy));
    return Ground(albedo * (1.0 + 0.5 * grain.sward.x) *
                      max(1.0 + 0.1 * grain.fine.z + 0.07 * grain.middle.z + 0.07 * grain.vast.x +
                              0.65 * grain.tussocks.z +
                              mix(1.5 * grain.stubble + 0.35 * grain.clutter, 0.6 * grain.clutter,
                                  saturate(8.0 * grain.footprintMetres)),
                          0.2),
                  0.06 * grain.fine.xw + 0.04 * grain.middle.zw + 0.5 * grain.tussocks.xy,
                  materials.turf.blades);
}

/// Dwarf shrubs and coarse herbs.
Ground heath(LandBlock land, GroundBlock materials, Grain grain) {
    vec3 albedo =
        mix(materials.heath.reflectance, materials.heath.autumn, max(0.8 * land.autumn, land.dormancy));
    albedo = mix(albedo, 0.7 * materials.turf.autumn, smoothstep(0.5, 0.9, land.dryness));
    return Ground(
        albedo * max(1.0 + 0.22 * grain.fine.z + grain.sward.y + 0.9 * grain.tussocks.z + grain.clutter, 0.2),
        0.9 * grain.tussocks.xy, materials.heath.blades);
}

float slopeOf(Site site) {
    return length(site.normal.xy) / site.normal.z;
}

/// Turf, which is darker where it is damp, with heath on slopes and at the edges of woods.
Ground sward(LandBlock land, GroundBlock materials, Site site, Grain grain, float altitudeMetres) {
    // The clutter is the size of bushes only from the middle distance.
    float bushes = 1.3 * grain.clutter * saturate(4.0 * grain.footprintMetres - 0.25) *
                   saturate(1.5 - grain.footprintMetres / 4.0);
    float shrubby = 0.5 * grain.middle.x + 0.3 * grain.fine.w + 0.75 * grain.broad.x + 0.4 * grain.vast.x -
                    0.4 * grain.streaks.y + bushes + runnelAt(site, grain) + grain.sward.y -
                    1.1 * grain.tussocks.z + 1.4 * min(slopeOf(site), 0.5) + 4.0 * site.shelter;
    Ground grass = turf(land, materials, grain, drynessAt(land, site, grain, altitudeMetres));
    grass.albedo *= mix(vec3(1.0), vec3(0.54, 0.66, 0.62), dampnessAt(land, site, grain));
    return blend(grass, heath(land, materials, grain), smoothstep(1.05, 1.75, shrubby));
}

vec3 stoneColour(GroundMaterial stone, vec2 mineral, Grain grain) {
    return mineralTint(mineral) *
           mix(stone.reflectance, stone.variant,
               saturate(0.4 + 0.2 * grain.vast.w + 0.12 * grain.middle.w + 0.18 * grain.streaks.w));
}

/// Sediments lie in level beds, of which some are bleached. Beds too thin to see give their mean.
vec2 inBeds(vec2 mineral, float bedding, Grain grain, float altitudeMetres) {
    const vec3 kThicknessesMetres = vec3(143.0, 31.0, 5.3);
    vec3 waves =
        abs(2.0 * fract((altitudeMetres + 3.0 * grain.vast.x + 0.3 * grain.middle.y) / kThicknessesMetres) -
            1.0) -
        0.5;
    float bed =
        dot(waves * saturate(1.0 - 4.0 * grain.footprintMetres / kThicknessesMetres), vec3(1.3, 1.0, 0.7));
    float bleached = bedding * smoothstep(0.05, 0.4, bed);
    return mineral * vec2(1.0 + 0.4 * bleached + 0.2 * bedding * bed, 1.0 - 0.7 * bleached);
}

/// The textures of stone grow with the footprint. From afar they would give every slope the same mottling,
/// and hide its shape.
float farnessOfStone(Grain grain) {
    return smoothstep(0.08, 0.6, grain.footprintMetres);
}

/// Falling stones sort themselves: fine ones lie in pale chutes, between tongues of dark, coarse ones.
Ground scree(LandBlock land, GroundBlock materials, Grain grain) {
    float coarseness = clamp(0.85 - 0.22 * grain.streaks.x + 0.15 * grain.middle.x, 0.6, 1.0);
    // From afar only the boulders show, and the chutes between them are smooth. The shade between the stones
    // is then a part of the colour.
    float afar = farnessOfStone(grain);
    coarseness *= mix(1.0, clamp(0.35 - 0.2 * grain.streaks.x, 0.15, 1.0), afar);
    float brightness = exp(coarseness * (1.9 * grain.rubble.w - 0.3) - 0.3 * afar) *
                       (1.0 + 0.06 * (1.0 - afar) * grain.middle.z + 0.13 * grain.streaks.x +
                        0.08 * grain.streaks.z + mix(0.35, 0.25, afar) * grain.rock.w);
    // Lichen darkens the stones that have long lain still.
    brightness *=
        1.0 - 0.24 * clamp(1.2 * grain.streaks.w + 0.7 * grain.broad.y + 0.5 * grain.middle.z, -1.0, 1.0);
    return Ground(stoneColour(materials.scree, mix(land.minerals.zw, land.minerals.xy, 0.3), grain) *
                      max(brightness, 0.1),
                  1.9 * coarseness * grain.rubble.xy + 0.2 * coarseness * grain.rock.xy,
                  materials.scree.blades);
}

/// Water leaves dark stains down a face, and lichen gathers in patches on slabs. A cliff has overhangs, which
/// a height function cannot hold, so it is darker by their shade.
Ground rock(LandBlock land, GroundBlock materials, Grain grain, float slope) {
    float sheer = smoothstep(0.8, 2.0, slope);
    // Pale, new scars alternate with faces that have weathered dark.
    float weathering =
        exp(0.28 * grain.vast.z + 0.14 * grain.broad.x + 0.16 * grain.streaks.y - 0.36 * sheer - 0.15);
    float cracks = mix(1.0 + 1.4 * grain.rock.w, 0.89 + 0.9 * grain.rock.w, farnessOfStone(grain));
    float stains =
        cracks * (1.0 + 0.5 * grain.rock.z) * weathering * (1.0 + 0.12 * (1.0 - sheer) * grain.middle.z);
    float lichen = smoothstep(0.9, 1.2, 0.7 * grain.fine.z + 0.4 * grain.middle.x + grain.rubble.z);
    return Ground(stoneColour(materials.rock, land.minerals.zw, grain) * max(stains, 0.08) *
                      mix(vec3(1.0), vec3(1.25, 1.35, 1.05), lichen * (1.0 - sheer)),
                  mix(1.7, 1.1, farnessOfStone(grain)) * grain.rock.xy, materials.rock.blades);
}

/// Where it is dry, wind and rain carry off the fine earth, and leave sheets of gravel behind.
Ground soil(LandBlock land, GroundBlock materials, Grain grain) {
    float clods = 1.0 + 0.1 * grain.fine.z + 0.08 * grain.middle.z + 0.5 * grain.rubble.w +
                  0.3 * grain.tussocks.z + 0.6 * grain.clutter;
    vec3 albedo = mix(materials.soil.reflectance, materials.soil.variant,
                      saturate(land.dryness + 0.12 * grain.middle.y + 0.1 * grain.fine.y));
    Ground earth = Ground(albedo * mineralTint(land.minerals.xy) * max(clods, 0.2),
                          0.07 * grain.fine.xz + 0.4 * grain.rubble.xy, materials.soil.blades);
    float sheets = saturate(1.3 * land.dryness - 0.45 + 0.28 * grain.middle.x + 0.12 * grain.fine.y +
                            0.2 * grain.streaks.x + 0.15 * grain.vast.y);
    float pebbles = smoothstep(0.45, 0.55, grain.rubble.z + 0.75 * sheets - 0.05);
    pebbles = mix(pebbles, 0.7 * sheets, saturate(4.0 * grain.footprintMetres));
    Ground stones = scree(land, materials, grain);
    stones.albedo *= 1.0 - 0.3 * land.dryness;  // Desert varnish.
    return blend(earth, stones, 0.8 * pebbles);
}

Ground sand(LandBlock land, GroundBlock materials, Grain grain) {
    return Ground(materials.sand.reflectance *
                      mineralTint(mix(vec2(1.0, 0.0), land.minerals.xy, vec2(0.7, 0.8))) *
                      (1.0 + 0.05 * grain.middle.x + 0.04 * grain.fine.z + 0.15 * grain.rubble.w),
                  0.05 * grain.fine.wy + 0.04 * grain.middle.wy, materials.sand.blades);
}

/// Wind packs snow into ridges and scoops it into hollows, and what it has buried still shows as lumps.
Ground snow(LandBlock land, GroundBlock materials, Grain grain) {
    float dirt = 0.06 * (1.0 - land.snow) * saturate(0.6 + 0.6 * grain.streaks.x + 0.4 * grain.vast.x);
    float scoured = smoothstep(-0.8, 1.2, 0.7 * grain.middle.x + 0.5 * grain.streaks.y + 0.4 * grain.fine.x);
    float hollows = 0.025 * (grain.streaks.z + grain.middle.y) + (0.05 + 0.11 * scoured) * grain.clutter;
    return Ground(materials.snow.reflectance * (0.97 - 4.0 * dirt + hollows),
                  0.05 * grain.fine.wy + 0.04 * grain.middle.wy + 0.04 * grain.streaks.zy +
                      0.15 * grain.tussocks.xy + (0.08 + 0.14 * scoured) * grain.rock.xy +
                      0.06 * scoured * grain.rubble.xy,
                  materials.snow.blades);
}

/// Leaves lie under broad crowns, and needles under the narrow ones of conifers. Moss grows through
/// both, and sticks lie over all. Where a felling has `bared` it, the moss dies and chips of wood bleach.
Ground litter(LandBlock land, GroundBlock materials, Site site, Grain grain, float bared) {
    float leafy = 1.0 - smoothstep(1.4, 1.7,
                                   byBlend(land.crownAspect, site.blend) + 0.1 * grain.fine.y +
                                       0.1 * grain.middle.x - 0.4 * grain.sward.z);
    vec3 flecks = mix(vec3(1.0 + 1.7 * grain.sward.y),
                      (1.0 + 1.7 * grain.sward.z) * (1.0 + grain.sward.w * vec3(0.3, 0.0, -0.3)), leafy);
    vec3 fallen = mix(materials.litter.reflectance, materials.litter.autumn, 0.6 * land.autumn) *
                  max(flecks, 0.1) *
                  max(1.0 + 0.14 * grain.fine.w + 0.14 * grain.fine.z + 0.12 * grain.middle.z, 0.3);
    // From afar, the moss also stands in for the herbs, which thrive where the canopy is open.
    float herbs = smoothstep(0.02, 0.1, grain.footprintMetres) * (1.5 - 1.2 * site.shelter);
    float mossEdge = 0.2 + min(grain.footprintMetres, 0.5);
    float moss =
        smoothstep(0.5 - mossEdge, 0.5 + mossEdge,
                   0.7 * grain.middle.y + 0.45 * grain.fine.x + 0.9 * grain.tussocks.z - 0.8 * flecks.g +
                       1.2 - 0.5 * leafy - 2.0 * land.dryness + herbs + 0.8 * grain.clutter - 2.6 * bared);
    vec3 albedo = mix(fallen, materials.litter.variant * max(1.0 + grain.sward.x + 0.3 * grain.fine.z, 0.15),
                      0.85 * moss);
    vec3 bleached = materials.gravel.reflectance * vec3(0.95, 0.83, 0.76) * max(flecks, 0.1);
    albedo = mix(albedo, bleached,
                 bared * (1.0 - moss) * saturate(0.55 + 0.2 * grain.middle.x + 0.2 * grain.fine.x));
    // From close by, these sticks would be blurred, and the finer texture has twigs of its own.
    float sticks = 1.4 * grain.tussocks.w * smoothstep(0.015, 0.05, grain.footprintMetres);
    albedo *= max(1.0 + 0.55 * grain.tussocks.z + 1.5 * min(sticks, 0.0), 0.2) *
              max(1.0 + 1.3 * grain.clutter, 0.2);
    return Ground(
        mix(albedo, mix(materials.soil.variant, materials.scree.reflectance, 0.5), saturate(sticks)),
        0.11 * grain.fine.yz + 0.35 * grain.tussocks.xy, materials.litter.blades);
}

/// A field's crop grows, ripens and is ploughed in, and the season moves all the fields on together. Drills
/// show from close by, and the tractor's tracks from further off.
Ground crop(LandBlock land, GroundBlock materials, vec4 use, Grain grain, vec2 metres) {
    const vec2 kSpacingsMetres = vec2(0.75, 18.0);
    float age = use.y + 0.4 * land.autumn + 0.45 * land.dormancy - 0.3 * land.freshness +
                0.012 * grain.middle.z + 0.02 * grain.vast.y;
    vec3 green =
        materials.crop.reflectance * mix(vec3(0.6, 0.7, 0.85), vec3(1.45, 1.3, 1.0), saturate(1.7 * use.y));
    vec3 plants = mix(green, materials.crop.autumn, smoothstep(0.55, 0.8, age));
    vec2 across = abs(fract(dot(metres, turnBy(kPi * use.z)) / kSpacingsMetres) - 0.5) * kSpacingsMetres;
    vec2 gaps =
        saturate((vec2(0.14, 0.3) - vec2(across.x, abs(across.y - 0.9))) / max(grain.footprintMetres, 0.05) +
                 0.5) *
        saturate(vec2(1.5, 1.1) - grain.footprintMetres * vec2(3.0, 0.35));
    float standing = smoothstep(-0.2, 0.05, age) * (1.0 - smoothstep(0.92, 1.02, age));
    Ground grown = Ground(plants * max(1.0 + 0.5 * grain.sward.x + 0.06 * grain.middle.x +
                                           0.09 * grain.vast.z + 0.25 * grain.clutter,
                                       0.2),
                          0.04 * grain.fine.xw, materials.crop.blades);
    Ground tilled = soil(land, materials, grain);
    tilled.albedo *= 0.8 - 0.25 * gaps.x;
    return blend(tilled, grown, standing * (1.0 - 0.55 * max(gaps.x, gaps.y)));
}

/// Bushes that are too far away to be drawn speckle the ground, and gather in its gullies.
float scrubShare(float shrubs, Grain grain) {
    float patches =
        1.0 + 0.3 * grain.middle.x + 0.25 * grain.streaks.y + 0.15 * grain.vast.z + 2.2 * grain.clutter;
    return 1.0 - exp(-shrubs * max(patches, 0.0));
}

/// Streets are asphalt, and yards run from that to pale concrete. Looser roads are gravel, and then dirt.
Ground paving(LandBlock land, GroundBlock materials, vec4 use, Grain grain) {
    Ground sealed = Ground(
        mix(materials.paving.reflectance, materials.paving.variant, use.y) *
            (1.0 + 0.05 * grain.middle.z + 0.04 * grain.fine.z + 0.15 * grain.sward.y + 0.12 * grain.clutter),
        vec2(0.0), materials.paving.blades);
    float loose = 1.0 - 0.6 * use.y;
    Ground gravel =
        Ground(mix(materials.gravel.reflectance, materials.gravel.variant, use.y) *
                   mineralTint(mix(vec2(1.0, 0.0), land.minerals.zw, 0.5)) *
                   max(1.0 + 0.06 * grain.middle.z + 0.07 * grain.fine.z +
                           loose * (0.6 * grain.sward.z + 0.25 * grain.rubble.w + 0.35 * grain.clutter),
                       0.3),
               0.04 * grain.fine.xz + 0.25 * loose * grain.rubble.xy, materials.gravel.blades);
    Ground dirt = soil(land, materials, grain);
    dirt.albedo *= 1.25 + 0.3 * use.y;
    return blend(blend(sealed, gravel, saturate(2.0 * use.z)), dirt, saturate(2.0 * use.z - 1.0));
}

/// From close by a tile's cells span many pixels, so the edge is drawn where the share passes a half.
float pavedShare(vec4 use, Grain grain) {
    float ragged = use.z * (0.2 * grain.fine.x + 0.5 * grain.sward.x + 0.3 * grain.rubble.z);
    float sharp = smoothstep(0.4, 0.6, use.w + 4.0 * ragged * use.w * (1.0 - use.w));
    return mix(sharp, use.w, smoothstep(0.1, 0.5, grain.footprintMetres));
}

float snowShare(LandBlock land, Site site, Grain grain, float slope, float altitudeMetres) {
    float drift = 0.12 * grain.vast.y + 0.09 * grain.broad.x + 0.06 * grain.middle.x + 0.04 * grain.fine.x +
                  0.14 * grain.streaks.x + 0.6 * site.hollow + 0.5 * site.normal.y - 0.5 * grain.rock.z -
                  0.25 * grain.rubble.z;
    float depth = max((altitudeMetres - land.snowLineMetres) / 260.0,
                      land.snow > 0.0 ? snowfallOn(land.snow, site.shelter) : -9.0);
    // Peaks and valleys within a pixel blur the snow line.
    float edge = 0.06 + min(grain.footprintMetres / 400.0, 3.0);
    return smoothstep(-edge, edge, min(depth, mostSnowOn(slope)) + drift);
}

/// Wet pebbles at the edge, and further out silt with dark beds of weed.
vec3 lakeBed(LandBlock land, GroundBlock materials, Grain grain, float depthMetres) {
    float silt = smoothstep(0.6, 3.0, depthMetres + 0.5 * grain.fine.w + 0.5 * grain.middle.x);
    vec3 pebbles = scree(land, materials, grain).albedo * vec3(0.52, 0.48, 0.37);
    float weed = smoothstep(0.1, 0.9, 0.7 * grain.broad.y + 0.5 * grain.middle.z + 0.25 * grain.fine.x);
    return mix(pebbles, 0.28 * sand(land, materials, grain).albedo, 0.7 * silt) *
           (1.0 - 0.65 * weed * smoothstep(0.3, 1.0, depthMetres));
}

/// A share of the ground as patches, not as a wash. `above` is the share that later materials will take.
float inPatches(float share, float above, float noise) {
    share = saturate(share / max(1.0 - above, 1e-3));
    return smoothstep(0.2, 0.8, share + 1.2 * noise * share * (1.0 - share));
}

Ground withStated(LandBlock land, GroundBlock materials, Ground ground, Surfacing stated, Grain grain,
                  float slope) {
    float noise = 0.6 * grain.middle.z + 0.5 * grain.fine.x + 0.4 * grain.streaks.x + grain.sward.y +
                  1.5 * grain.rubble.z;
    float stones = stated.scree + stated.rock + stated.snow;
    ground = blend(ground, soil(land, materials, grain), inPatches(stated.soil, stated.sand + stones, noise));
    ground = blend(ground, sand(land, materials, grain), inPatches(stated.sand, stones, -noise));
    ground = blend(ground, scree(land, materials, grain),
                   inPatches(stated.scree, stated.rock + stated.snow, noise));
    // Bare rock keeps to the steeper parts of a class that has both.
    float outcrop = 0.15 * grain.middle.x + 0.5 * grain.rock.z + 7.0 * clamp(slope - 0.88, -0.25, 0.3);
    return blend(ground, rock(land, materials, grain, slope), inPatches(stated.rock, stated.snow, outcrop));
}

/// A photo is taken to be of summer, so where grass grows it gives way as that wilts.
vec3 inPhoto(LandBlock land, vec3 albedo, Surfacing stated, Grain grain) {
    float detail = max(1.0 + 0.5 * grain.sward.x + 0.2 * grain.rubble.w + 0.25 * grain.tussocks.z, 0.2);
    return mix(albedo, stated.photo.rgb * detail, stated.photo.a * (1.0 - wilt(land) * stated.grass));
}

Ground withPhoto(LandBlock land, Ground ground, Site site, Surfacing stated, Grain grain) {
    return Ground(inPhoto(land, ground.albedo, stated, grain), ground.tilt,
                  mix(ground.blades, max(stated.grass, 0.5 * site.shelter), stated.photo.a));
}

/// `metres` is a place in the ground's textures, and an altitude.
Ground groundAt(LandBlock land, GroundBlock materials, Site site, Surfacing stated, Grain grain,
                vec3 metres) {
    float altitudeMetres = metres.z;
    land.minerals.zw = inBeds(land.minerals.zw, land.bedding, grain, altitudeMetres);
    float slope = slopeOf(site);
    float bare = slope + 0.045 * grain.vast.x + 0.4 * alpineShare(land, altitudeMetres) + 0.4 * land.dryness -
                 0.7 * site.shelter - 0.35 * stated.turf;
    float stony = bare + 0.1 * grain.streaks.x + 0.07 * grain.middle.z + 0.04 * grain.fine.x +
                  0.06 * grain.sward.x + 0.3 * grain.rubble.z;
    float craggy = mix(slope, bare, 0.3) - 0.18 * site.hollow + 0.12 * grain.rock.z - 0.03 * grain.streaks.x;
    float worn = 0.6 * grain.middle.z + 0.45 * grain.broad.y - 0.3 * grain.vast.x - 0.3 * grain.fine.w -
                 0.9 * grain.tussocks.z - 0.5 * grain.sward.x + bare;
    float shaded = max(site.shelter, kShelterOfLitter * stated.litter) + 0.05 * grain.middle.z +
                   0.06 * grain.fine.y + 0.1 * grain.sward.y + 0.2 * grain.tussocks.z;

    Ground ground = sward(land, materials, site, grain, altitudeMetres);
    ground.albedo = inSeason(land, ground.albedo, stated.meadow);
    ground = blend(ground, soil(land, materials, grain), 0.85 * smoothstep(1.8, 2.1, worn));
    float bared = saturate(stated.litter - 2.0 * site.shelter);
    ground = blend(ground, litter(land, materials, site, grain, bared), smoothstep(0.25, 0.6, shaded));
    ground = withStated(land, materials,
                        blend(ground, scree(land, materials, grain), smoothstep(0.74, 0.8, stony)), stated,
                        grain, slope);
    ground.albedo = mix(ground.albedo, materials.heath.variant, scrubShare(stated.shrubs, grain));
    ground = blend(ground, crop(land, materials, stated.use, grain, metres.xy), stated.use.x);
    ground = blend(ground, rock(land, materials, grain, slope), smoothstep(0.96, 1.02, craggy));
    ground = blend(ground, paving(land, materials, stated.use, grain), pavedShare(stated.use, grain));
    // Nothing lies on a wall, whatever a coarse map of glaciers says.
    float glacier = inPatches(stated.snow, 0.0, grain.streaks.x - 2.0 * grain.rock.z) *
                    (1.0 - smoothstep(0.95, 1.15, craggy + 0.06 * grain.streaks.x));
    float snowy = max(snowShare(land, site, grain, slope, altitudeMetres), glacier);
    // A photo shows the summer's snow itself, but not the winter's.
    return blend(withPhoto(land, ground, site, stated, grain), snow(land, materials, grain),
                 snowy * (land.snow > 0.0 ? 1.0 : 1.0 - stated.photo.a));
}

#endif
