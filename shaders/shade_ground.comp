#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/lib/canopy.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/ground_material.glsl"
#include "shaders/lib/shadow_maps.glsl"

const uint kMaterial = kGround;
#include "shaders/lib/shade_pixel.glsl"

const int kShadowTaps = 7;
const float kGoldenAngle = 2.39996;

/// Not where one hill passes in front of another.
bool isSmooth(float firstMetres, float lastMetres) {
    return abs(firstMetres - lastMetres) < 0.04 * lastMetres;
}

/// Crowns are some way overhead, so the sun's width blurs their shadows.
float sunlightPastCrowns(Sample point) {
    Cascade cascade = cascadeAt(point.sight.depthMetres, point.chance.y);
    float radius = max(0.9 * cascade.texelMetres, 0.003 * land.standHeightMetres);
    vec3 position = point.sight.position + 2.0 * cascade.texelMetres * light.toSun;
    vec2 turn = turnBy(2.0 * kPi * point.chance.x);
    float sum = 0.0;
    for (int index = 0; index < kShadowTaps; ++index) {
        sum += sunlightInMap(cascade, position, radius * sqrt((float(index) + 0.5) / float(kShadowTaps)) * turn);
        turn = turned(turn, turnBy(kGoldenAngle));
    }
    return sum / float(kShadowTaps);
}

vec3 groundRadiance(Ground ground, Site site, float depth, vec3 sun, float pastCrowns) {
    vec3 normal = normalize(vec3(site.normal.xy / site.normal.z - ground.tilt, 1.0));
    float facing = saturate(dot(normal, light.toSun));
    float direct = mix(facing, 0.72 * facing + 0.24 * smoothstep(0.0, 0.2, facing), ground.blades);
    float sky = skyShare(depth) * (1.0 - 0.15 * saturate(site.hollow));
    return ground.albedo * (sun * (direct * pastCrowns + scatteredInStand(depth)) + sky * ambientOn(normal));
}

/// Stands vary from crown to crown, and in autumn in colour too.
vec3 canopyGrain(Grain grain) {
    return max(1.0 + 0.2 * grain.middle.z + 0.05 * grain.vast.z, 0.3) * (1.0 + grain.middle.y * (0.03 + 0.2 * land.autumn) * vec3(1.0, 0.0, -0.3));
}

Shading shade(Sample point) {
    TerrainQuad quad = quads[ownerOf(point.identity)];
    vec2 uv = unpackUnorm2x16(point.identity.y);
    Site site = siteAt(uv, quad.tileLayer);
    Sight sight = point.sight;
    float footprint = 0.7 / (sight.pixelsPerMetre * sqrt(max(dot(site.normal, sight.toViewer), 0.04)));
    Grain grain = grainAt(quad.groundOrigin + uv * quad.sizeMetres, site.normal, footprint);

    float depth = standDepth(site.cover, site.blend);
    float viewDepth = depth * standPath(sight.toViewer, site.normal, site.blend);
    float sunDepth = depth * standPath(light.toSun, site.normal, site.blend) * unseenShare(sight.toViewer);
    vec2 terrainShadow = terrainShadowAt(uv, quad.sunLayer);
    vec3 sun = light.sun * sunlightUnderClouds(sight.position);

    float pastCrowns = mix(exp(-sunDepth), sunlightPastCrowns(point), shareFromMaps(sight));
    vec3 ground = groundRadiance(groundAt(site, grain, sight.position.z + camera.altitudeMetres), site, standDepth(site.shelter, site.blend), sun * sunlightPastTerrain(terrainShadow, 0.0), pastCrowns);
    vec3 crownSun = sun * sunlightPastTerrain(terrainShadow, 0.75 * land.standHeightMetres * site.vigour);
    vec3 canopy = canopyRadiance(site, sight.toViewer, depth, viewDepth, sunDepth, crownSun) * canopyGrain(grain);

    float asCanopy = 1.0 - shareDrawnSingly(sight.pixelsPerMetre, land.fadedPixelsPerMetre);
    float opacity = land.clipToData == 0u ? 1.0 : saturate(0.5 + site.inside * 2.0 * quad.sizeMetres / float(kTileCells) * sight.pixelsPerMetre);
    float crowns = 1.0 - exp(-viewDepth * asCanopy);
    return Shading(mix(ground, canopy, crowns), crowns, opacity);
}
