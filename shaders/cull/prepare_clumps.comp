#version 450
#extension GL_GOOGLE_include_directive : require
// Each planned clump takes the colour, light and wind of the ground that it stands on.

#define GLOBE  // It costs little here, and changes nothing on a flat scene.
#include "shaders/arguments.h"
#include "shaders/blocks.h"
#include "shaders/frame/locality.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/ground_light.glsl"
#include "shaders/lib/ground_material.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/meadow.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/lib/wind.glsl"
#include "shaders/records.h"

layout(local_size_x = kPagePlants) in;
layout(std430, binding = kClumpBuffer) writeonly buffer Clumps {
    ClumpInstance clumps[];
};
ARGUMENTS(NumberArgument, count);

const uint kFlowerHabitat = 1u;
const uint kShadeHabitat = 2u;

/// Lush patches stand tall and dry ones short. Grass is young in spring, and lies down in winter.
float growthAt(LandBlock land, Site site, Grain grain, float altitudeMetres) {
    float patches = 1.15 - 0.6 * drynessAt(land, site, grain, altitudeMetres) + 0.12 * grain.middle.x +
                    0.1 * grain.fine.w + 0.2 * dampnessAt(land, site, grain);
    float season = (1.0 - 0.3 * land.freshness) * (1.0 - 0.4 * land.dormancy) *
                   (1.0 - 0.5 * alpineShare(land, altitudeMetres));
    return clamp(patches * season, 0.3, 1.15);
}

/// Nothing roots in stone, sand or snow, and flowers are over one by one.
bool survives(LandBlock land, GrassRecord layer, Site site, Ground ground, vec2 chances) {
    bool over = layer.habitat == kFlowerHabitat && chances.x <= wilt(land) && wilt(land) > 0.0;
    return ground.blades > 0.03 + 0.22 * chances.y && !over && (land.clipToData == 0u || site.inside >= 0.0);
}

struct Tuft {
    vec2 scale;  ///< Multiplies the clump's height and its width.
    vec3 albedo;
};

/// A tuft of open ground. Among stones it is stunted and half dead, and in a crop it is like all the others.
Tuft tuftAt(Ground sward, Ground ground, Surfacing surfacing, Grain grain, vec4 own) {
    float starved =
        max(1.0 - smoothstep(0.1, 0.3, ground.blades), saturate(surfacing.scree + surfacing.rock));
    float tussock = clamp(0.75 + 0.4 * own.z + 0.16 * grain.fine.z + 0.5 * grain.tussocks.z, 0.4, 1.3);
    return Tuft(vec2(mix(tussock, 1.2, surfacing.use.x), 1.0) * (1.0 - vec2(0.7, 0.6) * starved * own.z),
                mix(sward.albedo, materials.turf.autumn, 0.6 * starved * own.w));
}

/// Woodland herbs keep the turf's green where heath would darken it. Neighbours are of one colony, so they
/// are alike in size and colour, and merge into a mat.
Tuft herbAt(LandBlock land, Grain grain, vec4 own) {
    vec2 thriving = saturate(0.5 + 0.3 * grain.fine.zw + 0.4 * (own.zw - 0.5));
    return Tuft(vec2(0.4, 0.8) + vec2(1.0, 0.5) * thriving.x,
                turf(land, materials, grain, 0.0).albedo * (0.6 + 0.6 * thriving.y));
}

void main() {
    if (gl_GlobalInvocationID.x >= count.number) return;
    PlannedClump clump = plannedClumpAt(gl_GlobalInvocationID.x);
    GrassRecord layer = grassLayerAt(clump.hostAndLayer >> 16);
    TerrainQuad quad = quadAt(clump.hostAndLayer & 65535u);
    vec2 uv = unpackUnorm2x16(clump.inHost);
    Locality locality = localityAt(quad, uv);
    vec2 metres = locality.grainMetres;
    vec4 own = unpackUnorm4x8(mixBits(clump.traits ^ 0xc1u));
    float altitude = heightAndDepthAt(uv, quad.tileLayer).x;
    Sight sight = sightOf(camera, clump.foot);
    LocalConditions here = enter(locality.frame, quad, uv, altitude, sight);

    Site site = siteAt(uv, quad.tileLayer);
    site.normal.xy = locality.folding * site.normal.xy;
    vec3 normal = locality.frame * site.normal;
    Grain grain = grainAt(grains, vec3(metres, altitude), site.normal, site.normal, 0.06, 1.0);
    Surfacing surfacing = surfacingAt(uv, quad.tileLayer);
    surfacing.soil = 0.0;  // Tufts root in it. Where it is stated, fewer of them were placed.
    Ground ground = groundAt(here.land, materials, site, surfacing, grain, vec3(metres, altitude));
    float growth = growthAt(here.land, site, grain, altitude);
    bool herb = layer.habitat == kShadeHabitat;
    Tuft tuft =
        herb ? herbAt(here.land, grain, own)
             : tuftAt(sward(here.land, materials, site, grain, altitude), ground, surfacing, grain, own);
    vec2 size = survives(here.land, layer, site, ground, own.xy)
                    ? tuft.scale * vec2(growth * clump.heightMetres, clump.widthMetres)
                    : vec2(0.0);
    // A tuft that stands above the sward is still dark at its own heart.
    float swardMetres =
        max(growth * min(clump.heightMetres, here.land.grassHeightMetres) * (herb ? 0.5 : 1.0), 0.7 * size.x);
    // Rain and animals have laid the grass over in places.
    vec2 lodging =
        0.5 * smoothstep(0.6, 1.6, grain.middle.z) * clamp(grain.middle.wx + 0.5 * grain.fine.wy, -2.0, 2.0);
    vec3 green =
        mix(tuft.albedo, crop(here.land, materials, surfacing.use, grain, metres).albedo, surfacing.use.x);
    vec3 colour = inPhoto(here.land, green, surfacing, grain) * gustSheen(wind, clump.foot.xy) *
                  (1.0 + (own.y - 0.5) * vec3(0.5, 0.2, 0.1));
    // Single blades have no texture to bring the layer's own colour.
    vec3 blade = inSeason(here.land, colour, vec4(layer.ownColour, layer.turfShare));

    vec3 sun = here.light.sun * sunlightUnderClouds(clouds, grains, light.toSun, sight, altitude, 1.0) *
               sunlightPastTerrain(terrainShadowAt(uv, quad.sunLayer), kSwardLightMetres);
    OpenSky sky = openSkyOnGround(land, skyTiles, contactTiles, clump.hostAndLayer & 65535u, quad, uv,
                                  sight.pixelsPerMetre);
    GroundLight lit = groundLight(here.light, here.land, site.normal, 1.0,
                                  depthOverGround(here.land, site.shelter, site.blend, sky), site.blend, sun,
                                  sight.toViewer);
    float rootLight = rootLightIn(herb ? size.x : surfacing.grass * growth * here.land.grassHeightMetres);
    // Light is stored exposed, since half floats would lose the night.
    clumps[gl_GlobalInvocationID.x] = ClumpInstance(
        clump.foot, layer.firstTexture | layer.textures << 8 | uint(255.0 * layer.opacity + 0.5) << 16,
        uvec4(clump.traits, packHalf2x16(size),
              packHalf2x16(grassBend(wind, clump.foot.xy, metres, own.w) + (herb ? vec2(0.0) : lodging)),
              packHalf2x16(-normal.xy / normal.z)),
        uvec4(packHalves(vec4(colour, grassNearness(here.land, here.land.grassHeightMetres, sight))),
              packHalves(vec4(blade, swardMetres))),
        uvec4(packHalves(vec4(here.light.exposure * lit.direct, rootLight)),
              packHalves(vec4(here.light.exposure * lit.diffuse * sky.pastNeighbours, 0.0))));
}
