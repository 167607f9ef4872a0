// Lights a point of one plant of the frame.
#ifndef VERDURE_PLANT_LIGHT_GLSL
#define VERDURE_PLANT_LIGHT_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/crown_snow.glsl"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/open_sky.glsl"
#include "shaders/lib/shadow_maps.glsl"
#include "shaders/lib/snow_pack.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/records.h"

/// A fine map shows every leaf of a neighbour's card, which stands nearer the sun than most of its crown
/// does.
float cardBiasMetres(Cascade cascade) {
    return max(kCardBiasMetres * (1.0 - cascade.texelMetres), 0.1);
}

/// A plant whose caster is a card takes its shadow on itself from its openness, so it looks past that card.
float sunlightPastPlants(LightBlock light, ShadowBlock shadows, sampler2DArray cascadeMaps,
                         PlantInstance plant, PlantPoint point, Sight sight, vec2 chance) {
    bool castsAsMesh = (flagsOf(plant.modelAndFlags) & kCastsAsMesh) != 0u;
    Cascade cascade = cascadeAt(shadows, sight.depthMetres, chance.x);
    vec4 ownCard = vec4(unpackHalf2x16(plant.ownCardXy), unpackHalf2x16(plant.ownCardZw));
    float pastOwnCard =
        ownCard.w - dot(ownCard.xyz, sight.position - plant.foot) + cascade.texelMetres * length(ownCard.xyz);
    float advance = (castsAsMesh ? 1.4 : kCardBiasTexels) * cascade.texelMetres +
                    (castsAsMesh ? 0.05 * point.leaf : max(pastOwnCard, 0.0) + cardBiasMetres(cascade));
    vec3 clear = point.normal * (castsAsMesh ? (1.0 - point.leaf) * cascade.texelMetres : 0.0);
    vec2 aside = 0.7 * cascade.texelMetres * sqrt(chance.x) * turnBy(2.0 * kPi * chance.y);
    return sunlightInMap(shadows, cascadeMaps, cascade, sight.position + advance * light.toSun + clear,
                         aside);
}

vec3 zigzag(vec3 turns) {
    return abs(2.0 * fract(turns) - 1.0);
}

/// Blotches through a plant's crown, about evenly spread from 0 to 1. `share` is their size over the plant's.
float blotchesIn(PlantInstance plant, Sight sight, float share) {
    const mat3 kWaves = mat3(0.83, 0.31, 0.92, -0.67, 0.62, 1.13, -0.14, -0.95, 1.37);
    float metres = share * unpackHalf2x16(plant.stemScaleAndDepthRange).y;
    vec3 turns = (sight.position - plant.foot) / metres * kWaves + 17.0 * chanceOf(plant.modelAndFlags);
    vec3 waves = zigzag(turns + 0.4 * zigzag(0.61 * turns.yzx) + 0.25 * zigzag(2.3 * turns.zxy));
    return smoothstep(0.45, 2.55, waves.x + waves.y + waves.z);
}

/// Some boughs of a crown are yellower than others, and in autumn they turn first.
vec3 tintOfBough(LandBlock land, PlantInstance plant, PlantPoint point, Sight sight, vec3 tint) {
    float bough = blotchesIn(plant, sight, 0.6) - 0.5;
    point.skyOpenness += 0.9 * bough;
    return tintAt(land, point, tint) * (1.0 + bough * vec3(0.5, 0.22, 0.0));
}

/// A spray is in the sun or it is not, as a path tracer shows. So where sprays are large enough to see, a lit
/// share is parted into flecks of sun and shade with the same mean.
float litShareInFlecks(LightBlock light, PlantInstance plant, PlantPoint point, Sight sight) {
    const float kFleckShare = 0.11;
    float litShare = litShareInOwnCrown(light, point, unpackHalf2x16(plant.tintBlueAndTransmission).y,
                                        sight.toViewer, (flagsOf(plant.modelAndFlags) & kDrawnAsMesh) != 0u);
    float fleckMetres = kFleckShare * unpackHalf2x16(plant.stemScaleAndDepthRange).y;
    float even = blotchesIn(plant, sight, kFleckShare);
    float edge = 1.2 * min(litShare, 1.0 - litShare) + 1e-4;
    float fleck = saturate(0.5 + (litShare - even) / edge);
    return mix(litShare, fleck, 0.72 * point.leaf * smoothstep(2.0, 5.0, fleckMetres * sight.pixelsPerMetre));
}

float shareOfCover(PlantInstance plant) {
    return (flagsOf(plant.modelAndFlags) & kOnTheFloor) != 0u ? 0.0 : 1.0;
}

/// The depth of the other crowns round a point. A sky tile holds the plant's own crown too, which the point's
/// baked openness has counted already.
float depthOfNeighbours(LandBlock land, PlantInstance plant, PlantPoint point, OpenSky sky) {
    float own = mix(1.0, mix(kOwnSkyWhenHidden, kOwnSkyWhenOpen, point.skyOpenness), shareOfCover(plant));
    return depthUnderSky(land, skyShareOn(sky, point.normal) / own);
}

/// `isNear` is a constant. Without it, the compiler leaves out the sky tile, the boughs' colours and the
/// lumps of snow.
vec3 plantRadiance(LightBlock light, LandBlock land, ShadowBlock shadows, sampler2DArray cascadeMaps,
                   PlantInstance plant, PlantPoint point, OpenSky sky, Sight sight, vec2 chance,
                   bool isNear) {
    vec4 tint = vec4(unpackHalf2x16(plant.tintRedGreen), unpackHalf2x16(plant.tintBlueAndTransmission));
    bool isStone = (flagsOf(plant.modelAndFlags) & kIsStone) != 0u;
    vec3 solid = isStone ? tint.rgb : vec3(1.0);
    point.albedo *=
        mix(solid * (0.85 + 0.3 * chanceOf(plant.modelAndFlags)),
            isNear ? tintOfBough(land, plant, point, sight, tint.rgb) : tintAt(land, point, tint.rgb),
            point.leaf);
    bool isCapped = isNear && (isStone || point.solid > 0.0);
    if (isNear) point = underSnowCap(point, isCapped ? land.snow : 0.0);
    float snow = snowShareOn(point, isCapped ? 0.0 : land.snow);
    // A bare twig is too thin for a lump, and shows its dark underside all along.
    if (isNear)
        snow = mix(snow, inSnowLumps(snow, sight.position - plant.foot, sight.pixelsPerMetre), point.leaf);
    point = underSnow(point, snow);
    PlantResponse response = respond(light, point, tint.a, sight.toViewer);

    float height = sight.position.z - plant.foot.z;
    vec2 stand = unpackHalf2x16(plant.stand);
    vec2 cloudAndPath = unpackHalf2x16(plant.cloudAndSunPath);
    float depthAbove = stand.x * shareAbove(height / stand.y);
    float modelled = exp(-depthAbove * beamPath(light, sight.toViewer, cloudAndPath.y) *
                         cardPathGain(light, land, sight.toViewer));
    // The coarsest maps cannot tell one crown from the next, though they still serve for the ground.
    float mapped = sunlightPastPlants(light, shadows, cascadeMaps, plant, point, sight, chance) *
                   mix(fromAbove(light, land, kCoarseMapFromAbove, sight.toViewer), 1.0,
                       shareFromMaps(shadows, sight, 2.0));
    float pastPlants = mix(modelled, mapped, shareFromMaps(shadows, sight, 1.3));
    vec2 sides = (flagsOf(plant.modelAndFlags) & kDrawnAsMesh) != 0u
                     ? kSidesOfMesh
                     : sidesOfBaked(light, tint.a, sight.toViewer);
    vec3 direct = (flagsOf(plant.modelAndFlags) & kCastsAsMesh) != 0u
                      ? mix(kLitWithinSpray, 1.0, saturate(point.sunOpenness + 1.0 - point.leaf)) *
                            (response.reflected + response.transmitted)
                      : directInOwnCrown(response, litShareInFlecks(light, plant, point, sight), sides);
    vec4 gainFromAbove =
        (flagsOf(plant.modelAndFlags) & kDrawnAsMesh) != 0u ? kMeshFromAbove : kCardFromAbove;
    if ((flagsOf(plant.modelAndFlags) & kCastsAsMesh) == 0u)
        direct *= fromAbove(light, land, gainFromAbove, sight.toViewer);
    vec3 scattered = response.scattered * exp(-depthAbove * glowPath(light, sight.toViewer, cloudAndPath.y));

    vec3 sun = light.sun * cloudAndPath.x * sunlightPastTerrain(unpackHalf2x16(plant.terrainShadow), height);
    vec3 sunlitSide = normalize(light.toSun * vec3(1.0, 1.0, 0.0) + vec3(0.0, 0.0, 0.5));
    float depthAround =
        isNear ? mix(depthAbove, depthOfNeighbours(land, plant, point, sky), sky.trust) : depthAbove;
    // Neighbours tend to be of one kind, so the plant's own leaves stand for theirs.
    float leafiness = mix(0.5, smoothstep(0.2, 0.8, tint.a), shareOfCover(plant));
    vec3 fromStand = point.albedo * scatteredInStand(light, land, depthAround, leafiness) *
                     (0.2 + 0.8 * point.skyOpenness) * (1.0 + 0.8 * dot(point.normal, sunlitSide));
    // The stand shades the snow under it, and the plant's own crown hides some of that snow.
    vec3 fromSnow = point.albedo * lightFromSnow(light, land.snow, sun, point.normal) *
                    (skyShare(land, stand.x) * mix(0.3, 1.0, point.skyOpenness));
    return sun * (direct * pastPlants + scattered + fromStand) + response.sky * skyShare(land, depthAround) +
           fromSnow;
}

#endif
