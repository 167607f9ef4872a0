#version 450
#extension GL_GOOGLE_include_directive : require
// A clump as single blades, each a strip that arches and tapers.

#include "shaders/blocks.h"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/clumps.glsl"
#include "shaders/lib/dither.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"

layout(location = 0) out vec2 uv;  ///< The blade's number, and the share of the way from its tip to its root.
layout(location = 1) flat out uint owner;
layout(location = 2) flat out vec4 lookup;

void main() {
    uint strip = uint(gl_VertexID) / kBladeCorners;
    uint corner = uint(gl_VertexID) % kBladeCorners;
    uint clump = strip / kBladesPerClump;
    uint blade = strip % kBladesPerClump;
    ClumpShape shape = shapeOf(clumpAt(clump));
    vec4 place = unpackUnorm4x8(mixBits(shape.traits + blade));
    vec4 form = unpackUnorm4x8(mixBits(shape.traits ^ blade << 12));

    float along = float(corner >> 1) / float(kBladeCorners >> 1);
    along *= 1.35 - 0.35 * along;  // The joints crowd towards the tip, where it curves.
    vec2 outwards = turnBy(2.0 * kPi * place.x);
    vec2 facing = turned(outwards, turnBy(3.0 * (place.z - 0.5)));
    float length = shape.sizeMetres.x * (0.35 + 0.75 * form.x);
    vec2 lean = facing * (0.3 * form.y + (0.1 + 1.5 * square(form.z)) * square(along)) +
                shape.bend * along * (0.8 + 0.8 * form.w);
    float halfWidth =
        (0.0018 + 0.0026 * place.w) * (1.0 - square(square(along))) * (float(corner & 1u) * 2.0 - 1.0);
    vec3 position = pointOnStalk(shape, 0.42 * shape.sizeMetres.y * place.y * outwards, length * along, lean);
    gl_ClipDistance[0] = 1.0;
    gl_Position = raster.clipFromWorld *
                  vec4(position + halfWidth * vec3(-facing.y, facing.x, 0.5 * form.w - 0.25), 1.0);

    uv = vec2((float(blade) + 0.5) / float(kBladesPerClump), clamp(1.0 - along, 0.001, 0.999));
    owner = packOwner(kGrass, kBladeTexture, clump);
    lookup = vec4(0.0, 0.0, ditherPhase(raster, form.w), float(clumpAt(clump).textures >> 16) / 255.0);
}
