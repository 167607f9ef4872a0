#version 450
#extension GL_GOOGLE_include_directive : require
// The linear light of each pixel, with no exposure, glare or film curve.
#include "shaders/arguments.h"
#include "shaders/frame/uniforms.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = kRadianceImage, rgba32f) readonly uniform image2D sums;
layout(std430, binding = kPictureBuffer) writeonly buffer Picture {
    float channels[];
};
ARGUMENTS(DevelopArguments, arguments);

void main() {
    ivec2 size = camera.sizePixels - 2 * kMarginPixels;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;

    vec3 radiance = imageLoad(sums, pixel + kMarginPixels).rgb / arguments.rounds;
    for (int channel = 0; channel < 3; ++channel)
        channels[3 * (pixel.y * size.x + pixel.x) + channel] = radiance[channel];
}
