// Reads the baked views.
#ifndef VERDURE_ATLAS_GLSL
#define VERDURE_ATLAS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"

/// The nearest texel, from a place in texture coordinates and a layer. Moved by a `jitter` of up to half a
/// texel, its mean over a pixel's samples is the bilinear one, for a quarter of the reads.
ivec3 atlasTexel(vec3 at, int mip, vec2 jitter) {
    int side = kAtlasTexels >> mip;
    return ivec3(clamp(ivec2(at.xy * float(side) + jitter), 0, side - 1), at.z);
}

/// `turn` takes the model's axes to the world's. `depth` is from the card, in units of its range.
PlantPoint bakedPoint(LightBlock light, sampler2DArray atlasAlbedo, sampler2DArray atlasNormal,
                      sampler2DArray atlasOpenness, ivec3 texel, int mip, vec2 turn, out float depth) {
    vec4 albedo = texelFetch(atlasAlbedo, texel, mip);
    vec4 normal = 2.0 * texelFetch(atlasNormal, texel, mip) - 1.0;
    // Openness lacks the finest level.
    vec4 openness =
        decodeOpenness(texelFetch(atlasOpenness, ivec3(texel.xy >> int(mip == 0), texel.z), max(mip - 1, 0)));
    openness.xy = turned(openness.xy, turn);
    depth = normal.w;
    return PlantPoint(albedo.rgb * albedo.rgb, albedo.a, turned(normal.xyz, turn),
                      opennessTowards(openness, light.toSun), opennessToSky(openness), 0.0);
}

#endif
