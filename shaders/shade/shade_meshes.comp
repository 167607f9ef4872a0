#version 450
#extension GL_GOOGLE_include_directive : require
// variants: LLVMPIPE FOLIAGE

#include "shaders/blocks.h"
#include "shaders/frame/mesh_point.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/bark.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/ground_material.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/lib/plant_light.glsl"
#include "shaders/records.h"

#ifdef FOLIAGE
const uint kMaterial = kFoliage;
#else
const uint kMaterial = kMesh;
#endif
#include "shaders/frame/shade_plant.glsl"

/// Goes by height and facing, which wind leaves alone.
vec4 noiseOnBark(PlantInstance plant, Sight sight, vec3 normal) {
    vec2 at = vec2(0.25 * normal.x + 64.0 * chanceOf(plant.modelAndFlags),
                   0.25 * normal.y + 0.4 * (sight.position.z - plant.foot.z));
    return noiseAt(grains, at, vec2(1.0, 0.0), 8.0, 1.0 / sight.pixelsPerMetre);
}

/// Stains and algae, which hide the repeats of bark. In a stand, the foot is damp and mossy too.
vec3 weathered(vec3 albedo, vec3 moss, vec4 noise, float heightMetres, float shelter) {
    float low = 1.0 - smoothstep(0.1, 1.0, heightMetres - 0.22 * noise.y - 0.12 * noise.z);
    vec3 stained = albedo * max(1.0 + 0.17 * noise.x + noise.w * vec3(0.09, 0.0, 0.04), 0.3);
    vec3 foot = mix(0.4 * stained, moss, saturate(0.7 + 0.25 * noise.w - land.dryness));
    return mix(stained, foot, low * shelter);
}

/// Wraps the noise once round a stem, and draws it out along it.
vec4 noiseRoundStem(PlantInstance plant, Sight sight, vec3 normal) {
    const float kRepeatMetres = 3.5;
    vec2 turns = vec2(atan(normal.y, normal.x + 1e-4) / (2.0 * kPi),
                      (sight.position.z - plant.foot.z) / kRepeatMetres);
    return noiseAt(grains, turns + vec2(37.0, 91.0) * chanceOf(plant.modelAndFlags), vec2(1.0, 0.0), 1.0,
                   0.5 / sight.pixelsPerMetre);
}

/// Marks the upright wood of a plant in a stand.
MeshPoint aged(MeshPoint mesh, PlantInstance plant, Sight sight, vec3 moss, float shelter) {
    vec4 noise = noiseRoundStem(plant, sight, mesh.facing.xyz);
    bool stands = (flagsOf(plant.modelAndFlags) & (kLies | kIsStone)) == 0u;
    float share = stands ? mesh.solid * shelter * (1.0 - smoothstep(0.5, 0.85, abs(mesh.facing.z))) : 0.0;
    // The marks go once round a stem, so on the trunks of the tallest woods they would be smeared.
    share *= 1.0 - smoothstep(40.0, 55.0, unpackHalf2x16(plant.stand).y);
    float chance = chanceOf(plant.modelAndFlags);
    float dampness =
        0.55 * dot(mesh.facing.xy, turnBy(1.0 + chance)) + fract(13.0 * chance) - 0.4 - 1.5 * land.dryness;
    vec3 mossy = mix(markedBark(mesh.albedo, noise), moss * max(1.0 + 0.25 * noise.z, 0.3),
                     mossShare(noise, sight.position.z - plant.foot.z, dampness));
    mesh.albedo = mix(mesh.albedo, mossy, share);
    mesh.normal = mix(mesh.normal, ribbedNormal(mesh.normal, noise), share);
    return mesh;
}

/// The normal of the triangle that a sample shows, from the depths beside it. It may face either way.
vec3 facetNormalAt(Sample point) {
    vec3 across = sightOfSample(abs(point.at - ivec2(1, 0))).position - point.sight.position;
    vec3 up = sightOfSample(abs(point.at - ivec2(0, 1))).position - point.sight.position;
    return normalize(cross(normalize(across), normalize(up)) + 1e-9);
}

/// The texture of the ground's rock, which is sharp at any size and distance. A smooth normal would project
/// it from the wrong side onto narrow ledges, and smear it.
vec4 rockOn(PlantInstance plant, Sample point) {
    vec3 metres = point.sight.position - plant.foot + 97.0 * chanceOf(plant.modelAndFlags);
    vec3 facet = facetNormalAt(point);
    vec3 normal = vec3(sign(dot(facet, point.sight.toViewer)) * facet.xy, abs(facet.z));
    return rockAt(grains, metres, normal, 0.0, 0.7 / point.sight.pixelsPerMetre, 1.0);
}

/// A boulder takes the joints and grit of that rock.
MeshPoint jointed(MeshPoint mesh, PlantInstance plant, vec4 rock) {
    if ((flagsOf(plant.modelAndFlags) & kIsStone) == 0u) return mesh;
    mesh.albedo *= max((1.0 + 1.4 * rock.w) * (1.0 + 0.5 * rock.z), 0.08);
    // A stone is closed, so its normal is not turned over where it faces away from the viewer.
    if (mesh.facing.z > -0.9) mesh.normal = tilted(normalize(mesh.facing.xyz), 1.6 * rock.xy);
    return mesh;
}

/// Under a stand the sky comes through a few gaps, so a trunk has a bright side and a dark one. The mean
/// is 1.
float gapLight(PlantInstance plant, vec3 normal, float shelter) {
    vec2 toGap = 0.7 * light.toSun.xy + turnBy(2.0 * kPi * chanceOf(plant.modelAndFlags));
    float facing = 0.5 + 0.5 * dot(normal.xy, normalize(toGap));
    return mix(1.0, 0.31 + 1.85 * square(facing), shelter);
}

/// What a life out of doors does to wood and stone.
MeshPoint marked(MeshPoint mesh, PlantInstance plant, Sample point) {
    float shelter = 1.0 - exp(-2.0 * unpackHalf2x16(plant.stand).x);
    vec4 rock = rockOn(plant, point);
    // The rock's grit and hollows stand in for cushions of moss.
    vec3 moss = kMossOnBark * exp(1.3 * rock.w + 0.6 * rock.z + 1.5 * rock.x * vec3(1.2, 1.0, 0.6));
    mesh = jointed(aged(mesh, plant, point.sight, moss, shelter), plant, rock);
    vec3 bark = weathered(mesh.albedo, moss, noiseOnBark(plant, point.sight, mesh.facing.xyz),
                          point.sight.position.z - plant.foot.z, shelter);
    mesh.albedo = mix(mesh.albedo, bark, mesh.solid);
    // Snow bridges the small bumps of bark and stone, which would otherwise each get a fleck of it.
    float load = loadOf(snowAt(land.snowCover, camera.altitudeMetres + plant.foot.z));
    mesh.normal.z = mix(mesh.normal.z, mesh.facing.z, 0.85 * load * mesh.solid);
    mesh.crown.w *= gapLight(plant, mesh.normal, shelter * mesh.solid);
    return mesh;
}

/// In autumn each leaf turns at its own pace, so some are still yellow while others are brown. Leaves differ
/// a little in hue all year, and that serves as a random number which stays with the leaf in the wind.
vec3 turning(MeshPoint mesh, PlantInstance plant) {
    vec2 tint = unpackHalf2x16(plant.tintRedGreen);
    float pace = sin(11.0 * log2(max(mesh.albedo.r, 1e-3) / max(mesh.albedo.g, 1e-3)));
    float turned = mesh.leaf * land.autumn * smoothstep(1.1, 1.6, tint.x / tint.y);
    return mesh.albedo * (1.0 + turned * pace * vec3(0.1, 0.38, 0.15));
}

Shading shade(Sample point) {
    MeshPoint mesh = meshPointAt(point.at, point.identity, point.sight.toViewer);
    PlantInstance plant = instanceAt(ownerOf(point.identity));
    if (kMaterial == kMesh) mesh = marked(mesh, plant, point);
    if (kMaterial == kFoliage) mesh.albedo = turning(mesh, plant);
    bool shadesItself = (flagsOf(plant.modelAndFlags) & kCastsAsMesh) != 0u;
    vec3 normal =
        mix(mesh.normal, mesh.crown.xyz, shadesItself ? 0.0 : mesh.leaf * crownNormalShare(mesh.normal.z));
    float sunOpenness = mesh.facing.w + kMeshOpennessPerSunHeight * light.toSun.z;
    PlantPoint surface = PlantPoint(mesh.albedo, mesh.leaf, normal, sunOpenness, mesh.crown.w,
                                    kMaterial == kMesh ? mesh.solid : 0.0);
    return shadePlant(point, plant, surface, point.sight);
}
