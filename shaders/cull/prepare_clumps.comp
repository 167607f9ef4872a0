#version 450
#extension GL_GOOGLE_include_directive : require
// Each planned clump takes the colour, light and wind of the ground that it stands on.

#define GLOBE  // It costs little here, and changes nothing on a flat scene.
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/ground_light.glsl"
#include "shaders/lib/ground_material.glsl"

layout(local_size_x = kPagePlants) in;
layout(std430, binding = kClumpBuffer) writeonly buffer Clumps {
    ClumpInstance clumps[];
};
layout(location = kCountLocation) uniform uint count;

const uint kFlowerHabitat = 1u;
const uint kShadeHabitat = 2u;

/// Lush patches stand tall and dry ones short. Grass is young in spring, and lies down in winter.
float growthAt(Site site, Grain grain, float altitudeMetres) {
    float patches =
        1.15 - 0.6 * drynessAt(site, grain, altitudeMetres) + 0.12 * grain.middle.x + 0.1 * grain.fine.w;
    float season = (1.0 - 0.3 * land.freshness) * (1.0 - 0.4 * land.dormancy) *
                   (1.0 - 0.5 * alpineShare(altitudeMetres));
    return clamp(patches * season, 0.3, 1.15);
}

/// Nothing roots in stone, sand or snow, and flowers are over one by one.
bool survives(GrassRecord layer, Site site, Ground ground, vec2 chances) {
    bool over = layer.habitat == kFlowerHabitat && chances.x <= wilt() && wilt() > 0.0;
    return ground.blades > 0.03 + 0.22 * chances.y && !over && (land.clipToData == 0u || site.inside >= 0.0);
}

void main() {
    if (gl_GlobalInvocationID.x >= count) return;
    PlannedClump clump = plannedClumpAt(gl_GlobalInvocationID.x);
    GrassRecord layer = grassLayerAt(clump.hostAndLayer >> 16);
    TerrainQuad quad = quadAt(clump.hostAndLayer & 65535u);
    vec2 uv = unpackUnorm2x16(clump.inHost);
    Locality locality = localityAt(quad, uv);
    vec2 metres = locality.grainMetres;
    vec4 own = unpackUnorm4x8(mixBits(clump.traits ^ 0xc1u));
    float altitude = heightAndDepthAt(uv, quad.tileLayer).x;
    Sight sight = sightOf(clump.foot);
    enter(locality.frame, quad, uv, altitude, sight);

    Site site = siteAt(uv, quad.tileLayer);
    site.normal.xy = locality.folding * site.normal.xy;
    vec3 normal = locality.frame * site.normal;
    Grain grain = grainAt(metres, site.normal, 0.25);
    Surfacing surfacing = surfacingAt(uv, quad.tileLayer);
    bool stands = survives(layer, site, groundAt(site, surfacing, grain, altitude), own.xy);
    float growth = growthAt(site, grain, altitude);
    float tussock = clamp(0.75 + 0.4 * own.z + 0.24 * grain.fine.z, 0.45, 1.3);
    // Woodland herbs stand apart, and keep the turf's green where heath would darken it.
    bool herb = layer.habitat == kShadeHabitat;
    float swardMetres = growth * min(clump.heightMetres, land.grassHeightMetres) * (herb ? 0.5 : 1.0);
    vec2 size = stands ? vec2(clump.heightMetres * growth * tussock, clump.widthMetres) : vec2(0.0);
    Ground green = herb ? turf(grain, 0.0) : sward(site, grain, altitude);
    vec3 colour = inPhoto(green.albedo, surfacing, grain) * gustSheen(clump.foot.xy) *
                  (1.0 + (own.y - 0.5) * vec3(0.5, 0.2, 0.1));
    // Single blades have no texture to bring the layer's own colour.
    vec3 blade = inSeason(colour, vec4(layer.ownColour, layer.turfShare));

    vec3 sun = light.sun * sunlightUnderClouds(sight, altitude) *
               sunlightPastTerrain(terrainShadowAt(uv, quad.sunLayer), kSwardLightMetres);
    GroundLight lit =
        groundLight(site.normal, 1.0, standDepth(site.shelter, site.blend), sun, sight.toViewer);
    // Light is stored exposed, since half floats would lose the night.
    clumps[gl_GlobalInvocationID.x] = ClumpInstance(
        clump.foot, layer.firstTexture | layer.textures << 8 | uint(255.0 * layer.opacity + 0.5) << 16,
        uvec4(clump.traits, packHalf2x16(size), packHalf2x16(grassBend(clump.foot.xy, metres, own.w)),
              packHalf2x16(-normal.xy / normal.z)),
        uvec4(packHalves(vec4(colour, grassNearness(land.grassHeightMetres, sight))),
              packHalves(vec4(blade, swardMetres))),
        uvec4(packHalves(vec4(light.exposure * lit.direct, 0.0)),
              packHalves(vec4(light.exposure * lit.diffuse, 0.0))));
}
