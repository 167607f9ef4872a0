#version 450
#extension GL_GOOGLE_include_directive : require
// variants: WILD GLOBE GLOBE+ALOFT GLOBE+LLVMPIPE

#include "shaders/blocks.h"
#include "shaders/frame/locality.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/canopy.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/ground_light.glsl"
#include "shaders/lib/ground_material.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/meadow.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/lib/shadow_maps.glsl"
#include "shaders/lib/shore.glsl"
#include "shaders/lib/snow_pack.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/records.h"

layout(binding = kCanopyUnit) uniform sampler3D canopyTables;

const uint kMaterial = kGround;
#include "shaders/frame/shade_pixel.glsl"

const vec3 kDataEdgeColour = vec3(1.2, 0.25, 0.02);

/// Not where one hill passes in front of another.
bool isSmooth(float firstMetres, float lastMetres) {
    return abs(firstMetres - lastMetres) < 0.04 * lastMetres;
}

/// Where a cliff's triangles are large enough to see, they are its faces. A smooth normal would round them
/// off, and the rock would be projected onto them from the wrong side.
vec3 faceted(vec3 normal, Facet facet, float cellPixels) {
    float steep = 1.0 - smoothstep(0.6, 0.8, min(facet.normal.z, normal.z));
    return normalize(mix(normal, facet.normal, steep * smoothstep(4.0, 9.0, cellPixels)));
}

/// Between clumps that are drawn, the ground lies in their shade; less so where it shows from above.
float underGrass(LandBlock land, Surfacing surfacing, Ground ground, Sight sight) {
    float shade = surfacing.grass * ground.blades * grassNearness(land, land.grassHeightMetres, sight);
    return mix(1.0, mix(0.2, 1.1, sqrt(saturate(sight.toViewer.z))), shade);
}

vec3 groundRadiance(LightBlock light, LandBlock land, Ground ground, Site site, Sight sight, vec3 sun,
                    float pastCrowns, OpenSky sky) {
    vec3 normal = tilted(site.normal, ground.tilt);
    GroundLight lit =
        groundLight(light, land, normal, ground.blades, depthOverGround(land, site.shelter, site.blend, sky),
                    site.blend, sun, sight.toViewer);
    float sheen = mix(1.0, gustSheen(wind, sight.position.xy), ground.blades);
    // Light bounces between bright ground and what stands on it, so snow has no grey halo round a stone.
    float pastNeighbours =
        sky.pastNeighbours / (1.0 - min(ground.albedo.g, 0.8) * (1.0 - sky.pastNeighbours));
    // Most of what would darken the ground is small enough for deep snow to bury it.
    float snowMetres = snowDepthMetres(land.snow, site.shelter, slopeOf(site));
    pastNeighbours = mix(pastNeighbours, 1.0, 0.85 * smoothstep(0.0, 0.25, snowMetres));
    return sheen * ground.albedo *
           (lit.direct * pastCrowns + lit.diffuse * pastNeighbours * (1.0 - 0.15 * saturate(site.hollow)));
}

/// Stands vary from crown to crown, and in autumn in colour too.
vec3 canopyGrain(LandBlock land, Grain grain) {
    // The mean of many crowns varies less, by the root of their number, which goes with the footprint.
    float crowns = 2.0 * grain.clutter / (1.0 + 0.7 * grain.footprintMetres / max(land.crownMetres, 0.1));
    return max(1.0 + 0.2 * grain.middle.z + 0.05 * grain.vast.z + crowns, 0.2) *
           (1.0 + grain.middle.y * (0.03 + 0.2 * land.autumn) * vec3(1.0, 0.0, -0.3));
}

/// Where the canopy's table is of summer. Deciduous broadleaves have the second of its four blends.
vec3 canopyInSeason(LandBlock land, Site site) {
#ifdef GLOBE
    vec3 tint =
        mix(mix(vec3(1.0), vec3(2.3, 1.05, 0.8), land.autumn), vec3(1.3, 0.75, 1.2), square(land.dormancy));
    return mix(vec3(1.0), tint, globe.canopyOutOfSeason * saturate(1.0 - 4.0 * abs(site.blend - 0.375)));
#else
    return vec3(1.0);
#endif
}

OpenSky openSkyOver(uint quadIndex, TerrainQuad quad, vec2 uv, Sight sight) {
#ifdef ALOFT
    return kUnknownSky;
#else
    return openSkyOnGround(land, skyTiles, contactTiles, quadIndex, quad, uv, sight.pixelsPerMetre);
#endif
}

/// Distant ground shows no prominence. A branch would not save its cost, since llvmpipe runs both sides, but
/// a shorter loop does.
float gainAmongNeighbours(Sample point) {
    float share = shareOfProminenceOnGround(point.sight.pixelsPerMetre);
    return gainFromProminence(camera, share * prominenceAt(point, share > 0.0 ? 3 : 1));
}

Shading shade(Sample point) {
    float mipDither = mipDitherOf(point.chance.y);
    TerrainQuad quad = quadAt(ownerOf(point.identity));
    vec2 uv = unpackUnorm2x16(point.identity.y);
    Site site = siteAt(uv, quad.tileLayer);
    Sight sight = point.sight;
    vec2 heightAndDepth = heightAndDepthAt(uv, quad.tileLayer);
    Locality locality = localityAt(quad, uv);
    LocalConditions here = enter(locality.frame, quad, uv, heightAndDepth.x, sight);
    Facet facet = facetAt(quad, uv);
    // Snow and turf follow the rounded ground, or their patches would have the shapes of triangles.
    Site rounded = site;
    rounded.normal.xy = locality.folding * site.normal.xy;
    site.normal = faceted(site.normal, facet, sight.pixelsPerMetre * quad.sizeMetres / float(kTileCells));
    site.normal.xy = locality.folding * site.normal.xy;
    float footprint = 0.7 / (sight.pixelsPerMetre * sqrt(max(dot(site.normal, sight.toViewer), 0.04)));
    Grain grain = grainAt(grains, vec3(locality.grainMetres, facet.altitudeMetres), site.normal,
                          sight.toViewer, footprint, mipDither);

    float depth = standDepth(here.land, site.cover, site.blend);
    float viewDepth = depth * standPath(here.land, sight.toViewer, site.normal, site.blend);
    float sunPath =
        beamPath(here.light, sight.toViewer, standPath(here.land, here.light.toSun, site.normal, site.blend));
    float groundDepth = standDepth(here.land, site.shelter, site.blend) *
                        fromAbove(here.light, here.land, kGroundPathFromAbove, sight.toViewer);
    vec2 terrainShadow = terrainShadowAt(uv, quad.sunLayer);
    vec3 sun =
        here.light.sun * sunlightUnderClouds(clouds, grains, light.toSun, sight, heightAndDepth.x, mipDither);

    float fromMaps = shareFromMaps(shadows, sight, 1.0);
    // Taps that turned from pixel to pixel would weave a pattern into soft shadows, so only rounds turn them.
    vec2 shadowChance = vec2(0.618034 * float(camera.roundIndex), point.chance.y);
    float pastCrowns = mix(exp(-groundDepth * sunPath),
                           sunlightPastCrowns(here.land, shadows, cascadeMaps, sight, site.normal,
                                              shadowChance, fromMaps > 0.0 ? kSmoothShadowTaps : 1),
                           fromMaps);
    Surfacing surfacing = surfacingAt(uv, quad.tileLayer);
    float grassPixels = here.land.grassHeightMetres * here.land.grassFineness * sight.pixelsPerMetre;
    surfacing.meadow = seenFrom(surfacing.meadow, dot(site.normal, sight.toViewer), grassPixels);
    surfacing.shrubs = shrubsSeenFrom(surfacing.use, dot(site.normal, sight.toViewer), sight.pixelsPerMetre);
    Ground material = groundAt(here.land, materials, rounded, surfacing, grain,
                               vec3(locality.grainMetres, heightAndDepth.x));
    material = onShore(here.land, materials, material, grain, -heightAndDepth.y);
    vec3 ground =
        underGrass(here.land, surfacing, material, sight) *
        groundRadiance(here.light, here.land, material, site, sight,
                       sun * sunlightPastTerrain(terrainShadow, kSwardLightMetres * material.blades),
                       pastCrowns, openSkyOver(ownerOf(point.identity), quad, uv, sight));
    vec3 crownSun =
        sun * sunlightPastTerrain(terrainShadow, 0.75 * here.land.standHeightMetres * site.vigour);
    vec3 canopy = canopyRadiance(here.light, here.land, canopyTables, site, sight.toViewer, depth, viewDepth,
                                 depth * sunPath, crownSun, skylightOf(here.light) / skylightOf(light),
                                 max(loadOf(here.land.snow) - loadOf(land.snow), 0.0) *
                                     (1.0 - 0.6 * globe.canopyOutOfSeason)) *
                  canopyGrain(here.land, grain) * canopyInSeason(here.land, site);

    float asCanopy = 1.0 - shareDrawnSingly(sight.pixelsPerMetre, here.land.fadedPixelsPerMetre);
    float crowns = 1.0 - exp(-viewDepth * asCanopy);
    vec3 radiance = mix(ground, canopy, crowns) * gainAmongNeighbours(point);
    return Shading(mix(radiance, kDataEdgeColour / light.exposure,
                       onDataEdge(here.land, site, quad, sight.pixelsPerMetre)),
                   crowns, opacityOnData(here.land, site, quad, sight.pixelsPerMetre));
}
