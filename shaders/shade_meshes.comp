#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/lib/plant_light.glsl"

const uint kMaterial = kMesh;
#include "shaders/lib/shade_pixel.glsl"

layout(binding = kMeshDetailUnit) uniform usampler2D meshDetails;
layout(binding = kMaterialAlbedoUnit) uniform sampler2DArray albedos;
layout(binding = kMaterialNormalUnit) uniform sampler2DArray normals;

bool isSmooth(float nearestMetres, float farthestMetres) {
    return false;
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
    PlantPoint surface = PlantPoint(root * root, albedo.a, mix(normal, crown.xyz, kCrownNormalShare * albedo.a), facing.w, crown.w);
    return Shading(plantRadiance(instances[ownerOf(point.identity)], surface, point.sight, point.chance), 1.0, 1.0);
}
