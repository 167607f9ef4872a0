// The G-buffer's first target: what a sample shows, and where on it.
#ifndef VERDURE_IDENTITY_GLSL
#define VERDURE_IDENTITY_GLSL

#include "shaders/blocks.h"

// x: material (3 bits), a card's turn or a texture's layer (8), and the instance, clump or quad (21).
// y: texture coordinates (14 bits each) and mip level (4); for the ground, 16 bits each.
const float kUvSteps = 16384.0;
const float kTurnSteps = float(1 << kMaterialBits);

uint packOwner(uint material, uint extra, uint owner) {
    return material << 29 | extra << kInstanceBits | owner;
}

uint materialOf(uvec2 identity) {
    return identity.x >> 29;
}

uint extraOf(uvec2 identity) {
    return bitfieldExtract(identity.x, kInstanceBits, kMaterialBits);
}

uint ownerOf(uvec2 identity) {
    return bitfieldExtract(identity.x, 0, kInstanceBits);
}

uint packTexel(vec2 uv, float mip) {
    ivec2 steps = ivec2(floor(uv * kUvSteps)) & 16383;
    return uint(steps.x | steps.y << 14 | int(mip) << 28);
}

vec2 uvOf(uvec2 identity) {
    return (vec2(ivec2(identity.y, identity.y >> 14) & 16383) + 0.5) / kUvSteps;
}

float mipOf(uvec2 identity) {
    return float(identity.y >> 28);
}

#endif
