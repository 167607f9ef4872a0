// Reads back what a mesh left in the G-buffer.
#ifndef VERDURE_MESH_POINT_GLSL
#define VERDURE_MESH_POINT_GLSL

#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/identity.glsl"

layout(binding = kMaterialAlbedoUnit) uniform sampler2DArray materialAlbedos;
layout(binding = kMaterialNormalUnit) uniform sampler2DArray materialNormals;

struct MeshPoint {
    vec3 albedo;
    float leaf;
    vec3 normal;  ///< With the texture's bumps, on the side that is seen.
    float solid;  ///< 1 if it has only a front.
    vec4 facing;  ///< The smooth normal, and openness to the sun.
    vec4 crown;   ///< The crown's normal, and openness to the sky.
};

MeshPoint meshPointAt(ivec2 at, uvec2 identity, vec3 toViewer) {
    uvec4 detail = texelFetch(details, at, 0);
    vec4 facing = unpackSnorm4x8(detail.x);
    vec4 tangent = unpackSnorm4x8(detail.y);
    vec4 colour = unpackUnorm4x8(detail.w);
    vec3 texel = vec3(uvOf(identity), extraOf(identity));
    vec4 albedo = textureLod(materialAlbedos, texel, mipOf(identity));
    vec3 bump = 2.0 * textureLod(materialNormals, texel, mipOf(identity)).xyz - 1.0;

    vec3 normal = normalize(facing.xyz + 1e-4);
    float side = colour.a == 0.0 && dot(normal, toViewer) < 0.0 ? -1.0 : 1.0;
    normal = side * (mat3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal) * bump);
    vec3 root = 2.0 * colour.rgb * albedo.rgb;
    return MeshPoint(root * root, albedo.a, normal, colour.a, facing, unpackSnorm4x8(detail.z));
}

#endif
