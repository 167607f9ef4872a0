// How a point of a plant answers light. Meshes, cards, splats and the far canopy all use this.
#ifndef VERDURE_LEAF_LIGHT_GLSL
#define VERDURE_LEAF_LIGHT_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/daylight.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/math.glsl"

struct PlantPoint {
    vec3 albedo;
    float leaf;   ///< The share that is foliage.
    vec3 normal;  ///< A mean: the shorter it is, the more ways the surface faces.
    float sunOpenness;
    float skyOpenness;
    float solid;  ///< 1 on the wood or stone of a mesh.
};

/// See render/bake/openness.hpp.
float opennessTowards(vec4 fit, vec3 direction) {
    return dot(fit.xyz, vec3(direction.xy, max(direction.z, 0.0) - 0.5)) + fit.w;
}

float opennessToSky(vec4 fit) {
    return saturate(opennessTowards(fit, vec3(0.0, 0.0, 0.6)));
}

vec4 decodeOpenness(vec4 encoded) {
    return (2.0 * encoded - 1.0) * kOpennessRange;
}

/// A crown turns from the outside in, so in autumn its shaded leaves keep some of their summer colour.
vec3 tintAt(LandBlock land, PlantPoint point, vec3 tint) {
    return mix(tint, vec3(1.0), 0.6 * land.autumn * (1.0 - smoothstep(0.15, 0.7, point.skyOpenness)));
}

struct PlantResponse {
    vec3 reflected;  ///< The answer to sunlight that reaches the point itself.
    vec3 transmitted;
    vec3 scattered;  ///< To sunlight on its crown, by way of other leaves.
    vec3 sky;        ///< Radiance under the open sky.
};

/// The sun's reflection in a leaf's wax, as a Trowbridge-Reitz lobe with Schlick's Fresnel term. A shorter
/// normal stands for more leaves, which widens the lobe. Needles, which let little light through, are round,
/// so their lobe is wide already.
float leafGlint(vec3 normal, float transmission, vec3 toSun, vec3 toViewer) {
    const float kWaxReflectance = 0.018;
    float flatness = smoothstep(0.25, 0.7, transmission);
    float agreement = max(dot(normal, normal), 1e-4);
    float variance = mix(mix(0.3, 0.06, flatness), 1.0, square(saturate(1.0 - agreement)));
    vec3 halfway = normalize(toSun + toViewer + 1e-4);
    float lobe =
        variance / square(1.0 - min(square(dot(normal, halfway)) / agreement, 1.0) * (1.0 - variance));
    float grazing = 1.0 - saturate(dot(halfway, toViewer));
    float fresnel = kWaxReflectance + mix(0.12, 0.5, flatness) * grazing * square(square(grazing));
    return fresnel * lobe / (4.0 * max(abs(dot(normal, toViewer)), 0.5));
}

/// The share of the sky that a leaf's wax mirrors. It is why flat leaves in the shade look pale from a low
/// angle. At steep angles a leaf's measured colour holds nearly all of it already.
float leafSheen(vec3 normal, float transmission, vec3 toViewer) {
    float agreement = max(dot(normal, normal), 1e-4);
    vec3 unit = normal * inversesqrt(agreement);
    float skyward = smoothstep(-0.15, 0.45, reflect(-toViewer, unit).z);
    float grazing = 1.0 - min(abs(dot(unit, toViewer)), 1.0);
    return 0.005 +
           0.3 * smoothstep(0.25, 0.7, transmission) * min(agreement, 1.0) * skyward * square(grazing);
}

PlantResponse respond(LightBlock light, PlantPoint point, float transmission, vec3 toViewer) {
    // The mean of max(n·l, 0) over normals spread about their mean; a quarter if they face every way.
    float facing = dot(point.normal, light.toSun);
    float spread = sqrt(square(facing) + 0.25 * saturate(1.0 - dot(point.normal, point.normal)));
    float front = 0.5 * (spread + facing);
    float back = 0.5 * (spread - facing);

    vec3 through = point.albedo * transmission * point.leaf * kThroughLeafTint;
    float sunCosine = dot(toViewer, light.toSun);
    float glint =
        point.leaf * leafGlint(point.normal, transmission, light.toSun, toViewer) * saturate(2.5 * front);
    vec3 neighbours = mix(vec3(0.09, 0.11, 0.05), point.albedo + through, point.leaf);
    float sky = pow(mix(0.2, 1.0, saturate(point.skyOpenness)), kSkyPowerOfOpenness);
    return PlantResponse(
        point.albedo * front + glint, through * back * (1.0 + 0.8 * square(saturate(-sunCosine))),
        (point.albedo + through) * neighbours *
            (kScatterWhenHidden + kScatterPerOpenness * point.skyOpenness),
        sky * ((point.albedo + point.leaf * leafSheen(point.normal, transmission, toViewer)) *
                   ambientOn(light, point.normal) +
               through * ambientOn(light, -point.normal)));
}

/// For a plant that casts no shadow on itself. What the camera sees of a crown, a sun behind it sees too.
float litShareInOwnCrown(LightBlock light, PlantPoint point, float transmission, vec3 toViewer, bool isMesh) {
    float lit = kLitWhenHidden + kLitPerTransmission * transmission + kLitPerOpenness * point.sunOpenness;
    lit += kLitFromSteepSlant * smoothstep(0.5, 0.68, toViewer.z) * (1.0 - smoothstep(0.75, 1.0, toViewer.z));
    float hotSpot = isMesh ? kMeshHotSpot + kMeshHotSpotPerTransmission * transmission : kCrownHotSpot;
    float shown = hotSpot * exp(-kCrownHotSpotSharpness * distance(toViewer, light.toSun));
    return mix(saturate(lit), 1.0, min(shown, 1.0));
}

/// The shares of a response's reflected and transmitted light that a mesh's lit leaves show.
const vec2 kSidesOfMesh = vec2(1.0, kLitFromBehind);

/// The same for a baked point, which stands for many leaves. Against the sun, more of its light has passed
/// through them than its mean normal says, and less is reflected.
vec2 sidesOfBaked(LightBlock light, float transmission, vec3 toViewer) {
    float against = 0.5 - 0.5 * dot(toViewer, light.toSun);
    return vec2(1.0 - kBakedLossAgainstSun * transmission * against, kBakedFromBehind);
}

vec3 directInOwnCrown(PlantResponse response, float litShare, vec2 sides) {
    return litShare * (sides.x * response.reflected + sides.y * response.transmitted);
}

#endif
