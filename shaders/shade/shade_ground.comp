#version 450
#extension GL_GOOGLE_include_directive : require
// variants: FOG GLOBE GLOBE+ALOFT GLOBE+LLVMPIPE

#include "shaders/lib/canopy.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/ground_light.glsl"
#include "shaders/lib/ground_material.glsl"

const uint kMaterial = kGround;
#include "shaders/lib/shade_pixel.glsl"

const int kShadowTaps = 7;

/// Not where one hill passes in front of another.
bool isSmooth(float firstMetres, float lastMetres) {
    return abs(firstMetres - lastMetres) < 0.04 * lastMetres;
}

/// Between clumps that are drawn, the ground lies in their shade; less so where it shows from above.
float underGrass(Surfacing surfacing, Ground ground, Sight sight) {
    float shade = surfacing.grass * ground.blades * grassNearness(land.grassHeightMetres, sight);
    return mix(1.0, mix(0.2, 1.1, sqrt(saturate(sight.toViewer.z))), shade);
}

/// The strand is dark where waves have wet it, to an uneven height.
float wetness(float waterDepthMetres, Grain grain) {
    float reach = clamp(0.22 + 0.1 * grain.middle.x + 0.05 * grain.fine.y, 0.04, 0.45);
    return mix(0.45, 1.0, smoothstep(0.4 * reach, reach, -waterDepthMetres));
}

vec3 groundRadiance(Ground ground, Site site, Sight sight, vec3 sun, float pastCrowns) {
    vec3 normal = normalize(vec3(site.normal.xy / site.normal.z - ground.tilt, 1.0));
    GroundLight lit =
        groundLight(normal, ground.blades, standDepth(site.shelter, site.blend), sun, sight.toViewer);
    float sheen = mix(1.0, gustSheen(sight.position.xy), ground.blades);
    return sheen * ground.albedo *
           (lit.direct * pastCrowns + lit.diffuse * (1.0 - 0.15 * saturate(site.hollow)));
}

/// Stands vary from crown to crown, and in autumn in colour too.
vec3 canopyGrain(Grain grain) {
    return max(1.0 + 0.2 * grain.middle.z + 0.05 * grain.vast.z, 0.3) *
           (1.0 + grain.middle.y * (0.03 + 0.2 * land.autumn) * vec3(1.0, 0.0, -0.3));
}

/// Where the canopy's table is of summer. Broadleaves have the lower blends.
vec3 canopyInSeason(Site site) {
#ifdef GLOBE
    vec3 tint =
        mix(mix(vec3(1.0), vec3(2.3, 1.05, 0.8), land.autumn), vec3(1.3, 0.75, 1.2), square(land.dormancy));
    return mix(vec3(1.0), tint, globe.canopyOutOfSeason * (1.0 - smoothstep(0.4, 0.62, site.blend)));
#else
    return vec3(1.0);
#endif
}

Shading shade(Sample point) {
    mipDither = point.chance.y - 0.5;
    TerrainQuad quad = quadAt(ownerOf(point.identity));
    vec2 uv = unpackUnorm2x16(point.identity.y);
    Site site = siteAt(uv, quad.tileLayer);
    Sight sight = point.sight;
    vec2 heightAndDepth = heightAndDepthAt(uv, quad.tileLayer);
    Locality locality = localityAt(quad, uv);
    enter(locality.frame, quad, uv, heightAndDepth.x, sight);
    site.normal.xy = locality.folding * site.normal.xy;
    float footprint = 0.7 / (sight.pixelsPerMetre * sqrt(max(dot(site.normal, sight.toViewer), 0.04)));
    Grain grain = grainAt(locality.grainMetres, site.normal, footprint);

    float depth = standDepth(site.cover, site.blend);
    float viewDepth = depth * standPath(sight.toViewer, site.normal, site.blend);
    float sunPath = beamPath(sight.toViewer, standPath(light.toSun, site.normal, site.blend));
    float groundDepth =
        standDepth(site.shelter, site.blend) * fromAbove(kGroundPathFromAbove, sight.toViewer);
    vec2 terrainShadow = terrainShadowAt(uv, quad.sunLayer);
    vec3 sun = light.sun * sunlightUnderClouds(sight, heightAndDepth.x);

    float fromMaps = shareFromMaps(sight, 1.0);
    float pastCrowns =
        mix(exp(-groundDepth * sunPath),
            sunlightPastCrowns(sight, site.normal, point.chance, fromMaps > 0.0 ? kShadowTaps : 1), fromMaps);
    Surfacing surfacing = surfacingAt(uv, quad.tileLayer);
    float grassPixels = land.grassHeightMetres * land.grassFineness * sight.pixelsPerMetre;
    surfacing.meadow = seenFrom(surfacing.meadow, dot(site.normal, sight.toViewer), grassPixels);
    Ground material = groundAt(site, surfacing, grain, heightAndDepth.x);
    material.albedo *= wetness(heightAndDepth.y, grain);
    vec3 ground =
        underGrass(surfacing, material, sight) *
        groundRadiance(material, site, sight,
                       sun * sunlightPastTerrain(terrainShadow, kSwardLightMetres * material.blades),
                       pastCrowns);
    vec3 crownSun = sun * sunlightPastTerrain(terrainShadow, 0.75 * land.standHeightMetres * site.vigour);
    vec3 canopy = canopyRadiance(site, sight.toViewer, depth, viewDepth, depth * sunPath, crownSun) *
                  canopyGrain(grain) * canopyInSeason(site);

    float asCanopy = 1.0 - shareDrawnSingly(sight.pixelsPerMetre, land.fadedPixelsPerMetre);
    float crowns = 1.0 - exp(-viewDepth * asCanopy);
    return Shading(mix(ground, canopy, crowns), crowns, opacityOnData(site, quad, sight.pixelsPerMetre));
}
