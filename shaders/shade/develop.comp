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

/// Of the light that is brighter than white, this share spills into each neighbour, as it does in a lens.
const float kGlareShare = 0.035;
/// The sun itself would otherwise have a square halo.
const float kBrightestGlare = 6.0;

vec3 exposedAt(ivec2 pixel) {
    return imageLoad(sums, pixel).rgb * arguments.exposure / arguments.rounds;
}

vec3 glareAt(ivec2 pixel) {
    const int kFar = kGlarePixels;
    const ivec2 kSteps[8] = {{1, 0},    {-1, 0},    {0, 1},      {0, -1},
                             {kFar, 1}, {-1, kFar}, {-kFar, -1}, {1, -kFar}};
    vec3 glare = vec3(0.0);
    for (int index = 0; index < kSteps.length(); ++index)
        glare +=
            clamp(exposedAt(pixel + kSteps[index]) - 1.0, 0.0, kBrightestGlare) * (index < 4 ? 1.0 : 0.4);
    return kGlareShare * glare;
}

void main() {
    ivec2 size = camera.sizePixels - 2 * kMarginPixels;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 sum = imageLoad(sums, pixel + kMarginPixels) / arguments.rounds;
    vec3 exposed = arguments.exposure * sum.rgb / max(sum.a, 1e-6) + glareAt(pixel + kMarginPixels);
    vec3 own = filmic(withRangeCompressed(exposed, arguments.compression));
    float behind = arguments.background.a * saturate(1.0 - sum.a);
    float opacity = sum.a + behind;
    vec3 colour = srgbFromLinear((own * sum.a + arguments.background.rgb * behind) / max(opacity, 1e-6));
    pixels[pixel.y * size.x + pixel.x] =
        packUnorm4x8(vec4(light.coverOnly != 0u ? sum.rgb / max(opacity, 1e-6) : colour, opacity));
}
