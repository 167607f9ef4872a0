#version 450
#extension GL_GOOGLE_include_directive : require
// variants: FOG

#include "shaders/lib/noise.glsl"
#include "shaders/lib/plant_light.glsl"

const uint kMaterial = kMesh;
#include "shaders/lib/shade_pixel.glsl"

layout(binding = kMeshDetailUnit) uniform usampler2D meshDetails;
layout(binding = kMaterialAlbedoUnit) uniform sampler2DArray albedos;
layout(binding = kMaterialNormalUnit) uniform sampler2DArray normals;

bool isSmooth(float firstMetres, float lastMetres) {
    return false;
}

/// Stains and algae, which hide the repeats of bark. They go by height and facing, which wind leaves alone.
vec3 weathering(PlantInstance plant, Sight sight, vec3 normal) {
    vec2 at = vec2(0.25 * normal.x + 64.0 * chanceOf(plant.modelAndFlags),
                   0.25 * normal.y + 0.4 * (sight.position.z - plant.foot.z));
    vec4 noise = noiseAt(at, vec2(1.0, 0.0), 8.0, 1.0 / sight.pixelsPerMetre);
    return max(1.0 + 0.17 * noise.x + noise.w * vec3(0.09, 0.0, 0.04), 0.3);
}

Shading shade(Sample point) {
    uvec4 detail = texelFetch(meshDetails, point.at, 0);
    vec4 facing = unpackSnorm4x8(detail.x);
    vec4 tangent = unpackSnorm4x8(detail.y);
    vec4 crown = unpackSnorm4x8(detail.z);
    vec4 colour = unpackUnorm4x8(detail.w);
    vec3 at = vec3(uvOf(point.identity), extraOf(point.identity));
    vec4 albedo = textureLod(albedos, at, mipOf(point.identity));
    vec3 bump = 2.0 * textureLod(normals, at, mipOf(point.identity)).xyz - 1.0;

    vec3 normal = normalize(facing.xyz + 1e-4);
    float side = colour.a == 0.0 && dot(normal, point.sight.toViewer) < 0.0 ? -1.0 : 1.0;
    normal = side * (mat3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal) * bump);
    vec3 root = 2.0 * colour.rgb * albedo.rgb;
    PlantInstance plant = instances[ownerOf(point.identity)];
    vec3 stains = mix(vec3(1.0), weathering(plant, point.sight, facing.xyz), colour.a);
    PlantPoint surface = PlantPoint(root * root * stains, albedo.a,
                                    mix(normal, crown.xyz, kCrownNormalShare * albedo.a), facing.w, crown.w);
    return Shading(plantRadiance(plant, surface, point.sight, point.chance), shareOfCover(plant), 1.0);
}
