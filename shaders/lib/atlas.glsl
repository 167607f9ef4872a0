// Reads the baked views.
#ifndef VERDURE_ATLAS_GLSL
#define VERDURE_ATLAS_GLSL

#include "shaders/lib/leaf_light.glsl"

layout(binding = kAtlasAlbedoUnit) uniform sampler2DArray atlasAlbedo;
layout(binding = kAtlasNormalUnit) uniform sampler2DArray atlasNormal;
layout(binding = kAtlasOpennessUnit) uniform sampler2DArray atlasOpenness;

/// `turn` takes the model's axes to the world's. `depth` is from the card, in units of its range.
PlantPoint bakedPoint(vec3 at, float mip, vec2 turn, out float depth) {
    vec4 albedo = textureLod(atlasAlbedo, at, mip);
    vec4 normal = 2.0 * textureLod(atlasNormal, at, mip) - 1.0;
    vec4 openness = decodeOpenness(textureLod(atlasOpenness, at, mip));
    openness.xy = turned(openness.xy, turn);
    depth = normal.w;
    return PlantPoint(albedo.rgb * albedo.rgb, albedo.a, turned(normal.xyz, turn),
                      opennessTowards(openness, light.toSun), opennessToSky(openness));
}

#endif
