#version 450
#extension GL_GOOGLE_include_directive : require
// Water lies on the terrain's mesh. Its bed is worked out below that, from the depth.
// variants: GLOBE GLOBE+ALOFT

#include "shaders/blocks.h"
#include "shaders/frame/air_textures.glsl"
#include "shaders/frame/locality.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/air.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/current.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/ground_light.glsl"
#include "shaders/lib/ground_material.glsl"
#include "shaders/lib/ice.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/lib/open_sky.glsl"
#include "shaders/lib/ripples.glsl"
#include "shaders/lib/shadow_maps.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/lib/wind.glsl"
#include "shaders/records.h"

const uint kMaterial = kWater;
#include "shaders/frame/shade_pixel.glsl"

layout(binding = kMirrorUnit) uniform sampler2D mirrorPicture;
layout(binding = kMirrorDepthUnit) uniform sampler2D mirrorDepths;

const float kRefractiveIndex = 1.333;
/// Of coastal water: pure water (Pope and Fry 1997), and a little humus that takes blue.
const vec3 kExtinctionPerMetre = vec3(0.52, 0.19, 0.22);
const vec3 kDeepReflectance = vec3(0.003, 0.014, 0.017);
/// What the humus of an ordinary lake adds to that. It makes the shallows olive, and the depths darker.
const vec3 kHumusExtinctionPerMetre = vec3(0.06, 0.16, 0.34);
/// These two are for a river that carries a heavy load of clay. They are chosen so that its bed is lost from
/// sight at a depth of about 30 cm.
const vec3 kSiltyExtinctionPerMetre = vec3(4.0, 4.5, 6.0);
const vec3 kSiltyReflectance = vec3(0.1, 0.076, 0.038);
const vec3 kOceanReflectance = vec3(0.002, 0.011, 0.034);
const vec3 kBankReflectance = vec3(0.03, 0.045, 0.02);
const float kFoamReflectance = 0.5;
const int kMirrorTaps = 5;

bool isSmooth(float firstMetres, float lastMetres) {
    return true;
}

/// 1 on a planet's deep water, which is taken for open sea.
float openness(float depthMetres) {
    return float(globe.hasClimate) * smoothstep(8.0, 14.5, depthMetres);
}

/// Schlick 1994.
float fresnel(float cosine) {
    return 0.02 + 0.98 * pow(1.0 - saturate(cosine), 5.0);
}

/// The lookup keeps a texel clear of the horizon, beyond which the mirrored picture holds only sky.
vec2 inMirror(vec3 reflected) {
    vec3 seen = vec3(reflected.xy, -max(reflected.z, 3.0 / camera.pixelScale)) *
                mat3(camera.right, camera.up, camera.forward);
    return mirror.principalPoint + mirror.scale * seen.xy / max(seen.z, 1e-3);
}

/// Only one level of water has a mirrored picture. The others reflect the sky, above a dark ring of trees.
/// The less sky a point sees, the higher that ring stands.
vec3 skyAndBanks(LightBlock light, vec3 direction, float skyShare) {
    vec3 overhead = ambientOn(light, vec3(0.0, 0.0, 1.0));
#ifdef ALOFT
    return overhead;
#else
    vec3 sky = mix(airAlong(light, inscatterTable, transmittanceTable, direction, 1e9).inscatter, overhead,
                   clouds.cover);
    float treetops = sqrt(saturate(1.0 - skyShare));
    return mix(kBankReflectance * (overhead + 0.25 * light.sun), sky,
               smoothstep(0.6 * treetops - 0.1, 1.2 * treetops, direction.z));
#endif
}

float skyShareOver(TerrainQuad quad, vec2 uv, Sight sight) {
#ifdef ALOFT
    return 1.0;
#else
    vec3 inTile = 255.0 * unpackUnorm4x8(quad.inSkyTile).xyz;
    OpenSky sky =
        openSkyAt(land, skyTiles, quad.skyLayer, inTile.xy + inTile.z * uv, 0.0, sight.pixelsPerMetre);
    return mix(1.0, sky.onLevel, sky.trust);
#endif
}

/// Waves too fine to show smear a reflection towards the viewer, and show their near sides more.
vec3 reflection(LightBlock light, Sight sight, float altitudeMetres, float chance, Surface surface,
                float skyShare, out float reflectance) {
    vec2 still = inMirror(reflect(-sight.toViewer, vec3(0.0, 0.0, 1.0)));
    // What stands close behind the water's edge is displaced less than the sky is.
    float leverage =
        saturate(1.0 - sight.depthMetres / metresFromDepth(camera, textureLod(mirrorDepths, still, 0.0).x));
    float deviation = sqrt(0.5 * surface.roughness);
    float bias = deviation * deviation / (deviation + sight.toViewer.z + 1e-4);
    vec2 toViewer = sight.toViewer.xy / max(length(sight.toViewer.xy), 1e-4);

    vec4 sum = vec4(0.0);
    vec3 mean = vec3(0.0);
    for (int index = 0; index < kMirrorTaps; ++index) {
        float spread = 3.0 * (float(index) + 0.25 + 0.5 * chance) / float(kMirrorTaps) - 1.5;
        vec3 normal = normalize(vec3(toViewer * (bias + deviation * spread) - surface.slope, 1.0));
        vec3 reflected = reflect(-sight.toViewer, normal);
        reflected.z = abs(reflected.z);
        vec3 seen = textureLod(mirrorPicture, mix(still, inMirror(reflected), leverage), 0.0).rgb;
        sum += fresnel(dot(normal, sight.toViewer)) * vec4(min(seen, 3.0 / light.exposure), 1.0) /
               float(kMirrorTaps);
        mean += reflected;
    }
    reflectance = sum.a;
    float offLevelMetres =
        abs(altitudeMetres - camera.altitudeMetres - mirror.levelMetres) - 3.0 / sight.pixelsPerMetre;
    vec3 unmirrored = sum.a * skyAndBanks(light, normalize(mean), skyShare);
    return mirror.present != 0u ? mix(sum.rgb, unmirrored, smoothstep(0.2, 1.5, offLevelMetres)) : unmirrored;
}

/// The sun in facets whose slopes are normally distributed (Cox and Munk 1954).
float glitter(LightBlock light, Sight sight, Surface surface) {
    vec3 halfway = normalize(sight.toViewer + light.toSun);
    vec2 miss = halfway.xy / max(halfway.z, 1e-3) + surface.slope;
    float variance = surface.roughness + 6e-5;
    float density = exp(-dot(miss, miss) / variance) / (variance * max(square(square(halfway.z)), 1e-6));
    return min(fresnel(dot(halfway, sight.toViewer)) * density / (4.0 * (sight.toViewer.z + 0.03)), 40.0);
}

vec3 fromBelow(LightBlock light, LandBlock land, Sight sight, Surface surface, vec2 metres, float depthMetres,
               vec3 sun, float skyShare, float strength, float mipDither, float humus) {
    vec3 ray = refract(-sight.toViewer, normalize(vec3(-surface.slope, 1.0)), 1.0 / kRefractiveIndex);
    vec3 beam = refract(-light.toSun, vec3(0.0, 0.0, 1.0), 1.0 / kRefractiveIndex);
    vec2 toBed = ray.xy * depthMetres / max(-ray.z, 0.3);
    float footprint = 1.0 / (sight.pixelsPerMetre * sqrt(max(sight.toViewer.z, 0.04))) +
                      depthMetres * (0.006 + 0.1 * sqrt(surface.roughness));
    // The water blurs the pebbles, but must not make them larger, as a longer footprint would.
    vec3 bed = lakeBed(land, materials,
                       grainAt(grains, vec3(metres + toBed, 0.0), vec3(0.0, 0.0, 1.0), -ray, footprint / 8.0,
                               8.0 * mipDither),
                       depthMetres);
    float caustic = causticAt(ripples, sight.position.xy + toBed + beam.xy * depthMetres / min(beam.z, -0.3),
                              depthMetres, footprint, strength);

    vec3 direct = sun * max(light.toSun.z, 0.0) * (1.0 - fresnel(light.toSun.z));
    vec3 sky = skyShare * ambientOn(light, vec3(0.0, 0.0, 1.0));
    vec3 clear = kExtinctionPerMetre + humus * kHumusExtinctionPerMetre;
    vec3 extinction = mix(clear, kSiltyExtinctionPerMetre, square(land.silt));
    vec3 kept = exp(-extinction * depthMetres * (1.0 / max(-ray.z, 0.3) + 1.2));
    vec3 deep = mix(mix(kDeepReflectance * kExtinctionPerMetre / clear, kSiltyReflectance, land.silt),
                    kOceanReflectance, openness(depthMetres));
    return kept * bed * (direct * caustic + sky) + (1.0 - kept) * deep * (direct + sky);
}

Shading shade(Sample point) {
    float mipDither = mipDitherOf(point.chance.y);
    TerrainQuad quad = quadAt(ownerOf(point.identity));
    vec2 uv = unpackUnorm2x16(point.identity.y);
    Sight sight = point.sight;
    vec2 heightAndDepth = heightAndDepthAt(uv, quad.tileLayer);
    Locality locality = localityAt(quad, uv);
    vec2 metres = locality.grainMetres;
    // Ripples and reflections keep the world's bearings.
    LocalConditions here = enter(swingTo(locality.frame[2]), quad, uv, heightAndDepth.x, sight);
    float across = 0.8 / sight.pixelsPerMetre;
    // Shallows are drawn a few cells wide, which on a planet would grow into a rim round each continent.
    float depth = max(heightAndDepth.y, float(globe.hasClimate) * 15.0 * smoothstep(20.0, 150.0, across));
    float along = across / max(sight.toViewer.z, 0.01);

    // Gusts darken patches of a lake, and its shallows are sheltered. Noise bends the waves out of their
    // rows.
    vec4 patches = noiseAt(grains, metres, vec2(3.0, 1.0), 4096.0, mipDither * sqrt(across * along));
    vec4 bends = noiseAt(grains, metres, vec2(2.0, -1.0), 128.0, mipDither * max(0.3, across));
    Ice ice = iceAt(here.land.snow, materials.snow.reflectance, heightAndDepth.x, depth, patches, bends);
    float strength = (1.0 - ice.share) * gustAt(wind, sight.position.xy) * rufflingAt(patches, bends) *
                     mix(0.45, 1.0, saturate(depth / 3.0));
    vec2 position =
        sight.position.xy +
        0.3 * sin(dot(metres, vec2(331.0, 577.0)) * 2.0 * kPi / kGroundPeriodMetres + vec2(0.0, 2.0));
    Surface surface =
        surfaceAt(ripples, position, along * normalize(sight.toViewer.xy + 1e-6) * length(sight.toViewer.xy),
                  across, strength);
    // Whatever the wind is here, the open sea has its swell: the slopes of 5 m/s (Cox and Munk 1954).
    surface.roughness = max(surface.roughness, 0.028 * openness(depth) * saturate(0.1 * across));
    Current current = currentOf(grains, (1.0 - ice.share) * waterGradient(heightTiles, quad, uv), metres,
                                mipDither * sqrt(across * along));
    surface = Surface(surface.slope + current.slope, surface.roughness + current.roughness);
    surface.roughness = mix(surface.roughness, kIceRoughness, ice.share);

    vec3 sun =
        here.light.sun *
        sunlightUnderClouds(clouds, grains, light.toSun, sight, heightAndDepth.x, mipDither) *
        sunlightPastTerrain(terrainShadowAt(uv, quad.sunLayer), 0.0) *
        mix(1.0,
            sunlightPastCrowns(here.land, shadows, cascadeMaps, sight, vec3(0.0, 0.0, 1.0), point.chance, 3),
            shareFromMaps(shadows, sight, 1.0));
    float skyShare = skyShareOver(quad, uv, sight);
    float reflectance;
    vec3 reflected =
        reflection(here.light, sight, heightAndDepth.x, point.chance.x, surface, skyShare, reflectance) +
        sun * glitter(here.light, sight, surface);
    vec3 onLevel = sun * max(here.light.toSun.z, 0.0) + skylightOf(here.light);
    vec3 onIce = ice.albedo * onLevel;
    float humus = smoothstep(0.5, 2.0, abs(heightAndDepth.x));  // The sea has none.
    // Silt settles out in the sea, a little way from the shore.
    here.land.silt *= 1.0 - step(heightAndDepth.x, 0.5) * smoothstep(3.0, 10.0, depth);
    vec3 below = fromBelow(here.light, here.land, sight, surface, metres, depth, sun, skyShare, strength,
                           mipDither, humus);
    vec3 radiance =
        mix(reflected + (1.0 - reflectance) * mix(below, onIce, ice.share), onIce, ice.share * ice.snowy);
    return Shading(mix(radiance, kFoamReflectance * onLevel, current.foam), 0.0,
                   opacityOnData(here.land, siteAt(uv, quad.tileLayer), quad, sight.pixelsPerMetre));
}
