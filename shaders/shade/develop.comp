#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/arguments.h"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/film.glsl"
#include "shaders/lib/math.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = kRadianceImage, rgba32f) readonly uniform image2D sums;
layout(std430, binding = kPictureBuffer) writeonly buffer Picture {
    uint pixels[];
};
ARGUMENTS(DevelopArguments, arguments);

/// Of each neighbour along an axis. With the pixel's own box, this is about as soft as a good lens.
const float kBlur = 0.065;

vec4 filtered(ivec2 pixel) {
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x)
            sum += (x == 0 ? 1.0 - 2.0 * kBlur : kBlur) * (y == 0 ? 1.0 - 2.0 * kBlur : kBlur) *
                   imageLoad(sums, pixel + ivec2(x, y));
    }
    return sum / arguments.passes;
}

void main() {
    ivec2 size = camera.sizePixels - 2 * kMarginPixels;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 sum = filtered(pixel + kMarginPixels);
    vec3 own = filmic(light.exposure * sum.rgb / max(sum.a, 1e-6));
    float behind = arguments.background.a * saturate(1.0 - sum.a);
    float opacity = sum.a + behind;
    vec3 colour = srgbFromLinear((own * sum.a + arguments.background.rgb * behind) / max(opacity, 1e-6));
    pixels[pixel.y * size.x + pixel.x] =
        packUnorm4x8(vec4(light.coverOnly != 0u ? sum.rgb / max(opacity, 1e-6) : colour, opacity));
}
