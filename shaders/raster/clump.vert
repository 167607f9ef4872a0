#version 450
#extension GL_GOOGLE_include_directive : require
// A clump as three crossed cards, each with its own texture.

#include "shaders/blocks.h"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/clumps.glsl"
#include "shaders/lib/dither.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint owner;
layout(location = 2) flat out vec4 lookup;  ///< Layer, mip, chance and opacity.

/// The cards splay, so that a clump still shows from above.
const float kSplay = 0.38;

void main() {
    uint clump = uint(gl_VertexID >> 2) / kCardsPerClump;
    uint card = uint(gl_VertexID >> 2) % kCardsPerClump;
    ClumpShape shape = shapeOf(clumpAt(clump));
    vec4 own = unpackUnorm4x8(mixBits(shape.traits + card));
    vec2 along = turnBy(2.0 * kPi * (float(shape.traits & 255u) / 256.0 + float(card) / 3.0));
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);

    vec2 lean = shape.bend + kSplay * (0.3 + own.x) * vec2(-along.y, along.x);
    float height = corner.y * shape.sizeMetres.x * (0.85 + 0.3 * own.y);
    gl_ClipDistance[0] = 1.0;
    gl_Position = raster.clipFromWorld *
                  vec4(pointOnStalk(shape, (corner.x - 0.5) * shape.sizeMetres.y * along, height, lean), 1.0);

    uvec3 textures = uvec3(clumpAt(clump).textures) >> uvec3(0u, 8u, 16u) & 255u;
    uint layer = textures.x + (card + (shape.traits >> 8)) % textures.y;
    float metres = raster.toViewer != vec3(0.0) ? 1.0 : length(shape.foot);
    float texelsPerSample = kClumpSideTexels * metres /
                            (raster.samplesPerMetre * sqrt(shape.sizeMetres.x * shape.sizeMetres.y) + 1e-6);
    uv = clamp(vec2(own.z < 0.5 ? corner.x : 1.0 - corner.x, 1.0 - corner.y), 0.001, 0.999);
    owner = packOwner(kGrass, layer, clump);
    lookup = vec4(layer, clamp(round(log2(texelsPerSample)), 0.0, float(kClumpMips - 1)),
                  ditherPhase(raster, own.w), float(textures.z) / 255.0);
}
