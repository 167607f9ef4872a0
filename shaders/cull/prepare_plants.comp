#version 450
#extension GL_GOOGLE_include_directive : require
// One page of packed plants becomes this frame's instances, each with its level for the camera.

#include "shaders/frame/records.glsl"
#include "shaders/frame/terrain_tiles.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/card.glsl"
#include "shaders/lib/clouds.glsl"
#include "shaders/lib/crown_snow.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/models.glsl"
#include "shaders/lib/pages.glsl"
#include "shaders/lib/snow_pack.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/lib/wind.glsl"
#include "shaders/records.h"

layout(local_size_x = kPagePlants) in;
layout(binding = kMeshMarkUnit) uniform usamplerBuffer marksByPage;
layout(std430, binding = kInstanceBuffer) writeonly buffer Instances {
    PlantInstance instances[];
};

bool isMarked(uvec2 bits) {
    return ((gl_LocalInvocationIndex < 32u ? bits.x : bits.y) >> (gl_LocalInvocationIndex & 31u) & 1u) != 0u;
}

/// A page's marks have a bit for each plant that is a mesh, and then one for each that casts as one.
uint flagsFor(Site site, bool onTheFloor, bool followsGround) {
    uvec4 marks = texelFetch(marksByPage, int(gl_WorkGroupID.x));
    return (onTheFloor ? kOnTheFloor : 0u) |
           (onTheFloor && followsGround && isMarked(marks.xy) ? kLies : 0u) |
           (isMarked(marks.xy) ? kDrawnAsMesh : 0u) | (isMarked(marks.zw) ? kCastsAsMesh : 0u) |
           (land.clipToData != 0u && site.inside < 0.0 ? kOutOfSight : 0u);
}

/// Each plant changes level at a scale of its own.
bool isSeenAsSplat(PlantPage page, uint traits, vec3 foot) {
    float chance = (float(traits * 0x9e3779b1u >> 24) + 0.5) / 256.0;
    return chance > shareAsCards(sightOf(camera, foot).pixelsPerMetre, page.splatsPixelsPerMetre);
}

/// Whether all of a plant is too far off for its sky tile, or lumps of snow on it, to show.
bool isSeenFromAfar(vec3 foot, float sizeMetres) {
    vec3 nearest = foot * saturate(1.0 - sizeMetres / length(foot));
    return sightOf(camera, nearest).pixelsPerMetre < min(land.skyPixelsPerMetre, kSnowLumpsPixelsPerMetre);
}

/// The depth of the snow at a plant's foot, in metres.
float snowRound(PackedPlant plant, Site site) {
    return snowDepthMetres(snowAt(land.snowCover, plant.elevationMetres), site.shelter,
                           length(site.normal.xy) / site.normal.z);
}

void main() {
    PlantPage page = pageAt(gl_WorkGroupID.x);
    PackedPlant plant = plantOfPage(page, gl_LocalInvocationIndex);
    SpeciesRecord kind = speciesAt(speciesOfKind(plant.kind));
    uint number = modelNumberOf(plant, kind);
    ModelRecord model = modelAt(number);

    uint layer = layerOfKind(plant.kind);
    vec2 uv = unpackUnorm2x16(plant.position);
    vec2 size = unpackHalf2x16(plant.heightAndCrown);
    vec2 dbhAndYaw = unpackHalf2x16(plant.dbhAndYaw);
    vec4 leanAndGround = unpackSnorm4x8(plant.leanAndGround);
    vec3 sea = seaUnder(plant, page);
    vec2 inHost = page.inHost.xy + page.inHost.z * uv;
    Site site = siteAt(inHost, quadAt(page.host).tileLayer);
    float buried = layer == kUndergrowthLayer ? snowRound(plant, site) : 0.0;
    vec3 foot = sea + (plant.elevationMetres - buried) * upFrom(camera, land, sea);
    mat3 frame = levelFrame(page.du, page.dv, upFrom(camera, land, sea));
    float crownScale = size.y / (layer == kForestLayer ? model.filledCrownMetres : model.crownMetres);
    vec3 trunk = frame * vec3(kMaxLean * leanAndGround.xy, 1.0);
    vec2 lean = trunk.xy / max(trunk.z, 0.5);
    vec2 bend = trunkBend(wind, foot.xy, size.x, kind.flexibility, plant.traits);
    Pose pose = Pose(foot, crownScale * turned(turnBy(dbhAndYaw.y), normalize(frame[0].xy)),
                     size.x / model.heightMetres, cardShear(lean, bend));

    vec2 stand = unpackUnorm4x8(plant.stand).xy * vec2(1.0, kMaxVigour);
    vec3 groundNormal =
        frame * vec3(leanAndGround.zw, sqrt(max(1.0 - dot(leanAndGround.zw, leanAndGround.zw), 0.01)));
    vec3 tint = layer != kPlacedLayer ? leafTint(land, kind, plant.traits) * ageShade(stand.y)
                                      : seasonTint(land, kind, plant.traits);
    // Crowns would hide the line that marks the edge of the data, so those just beyond it take its colour.
    if (land.showsDataEdge != 0u && site.inside < 0.0 && site.inside > -0.99) tint = vec3(6.0, 1.1, 0.3);
    // A boulder is of the region's rock, though it is paler to start with.
    bool isStone = (kind.flags & kIsStone) != 0u;
    if (isStone) tint = mineralTint(vec2(mix(1.0, land.minerals.z, 0.6), land.minerals.w));
    bool followsGround = kind.flexibility == 0.0 && (!isStone || (kind.flags & kHasNoCard) != 0u);
    // Snow is left out of this, as it is where the cameras of a training set are placed.
    bool isHeldAside = land.holdsBushesAside != 0u && layer == kUndergrowthLayer && kind.flexibility > 0.0 &&
                       crowdsTheEye(foot + buried * frame[2], size.x, size.y);
    uint flags = (isHeldAside ? kOutOfSight : 0u) |
                 flagsFor(site, layer == kUndergrowthLayer, followsGround) | kind.flags |
                 (isSeenAsSplat(page, plant.traits, foot) ? kSeenAsSplat : 0u) |
                 (isSeenFromAfar(foot, max(size.x, size.y)) ? kSeenFromAfar : 0u);
    lean = (flags & kLies) != 0u ? -groundNormal.xy / groundNormal.z : lean;
    float singly = shareDrawnSingly(sightOf(camera, foot).pixelsPerMetre, land.fadedPixelsPerMetre);
    float thinning =
        layer == kForestLayer ? depthGainInFade(light, land, singly, sightOf(camera, foot).toViewer) : 1.0;
    vec4 ownCard = cardPlane(model, pose, light.toSun);
    float stemScale = model.dbhCentimetres > 0.0 ? dbhAndYaw.x / model.dbhCentimetres : pose.heightScale;

    instances[gl_GlobalInvocationID.x] = PlantInstance(
        foot, pose.heightScale, packHalf2x16(pose.turn), packHalf2x16(lean), packHalf2x16(bend),
        number | flags << 16 | plant.traits & 0xff000000u, packHalf2x16(tint.rg),
        packHalf2x16(vec2(tint.b, kind.transmission)),
        packHalf2x16(terrainShadowAt(inHost, quadAt(page.host).sunLayer)),
        packHalf2x16(
            vec2(thinning * standDepth(land, stand.x, site.blend), max(unpackHalf2x16(plant.stand).y, 0.01))),
        packHalf2x16(ownCard.xy), packHalf2x16(ownCard.zw),
        packHalf2x16(vec2(sunlightUnderClouds(clouds, grains, light.toSun, sightOf(camera, foot),
                                              plant.elevationMetres, 1.0),
                          standPath(land, light.toSun, groundNormal, site.blend))),
        packHalf2x16(vec2(stemScale, bakedDepthRangeMetres(model) * sqrt(crownScale * pose.heightScale))));
}
