#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/lib/uniforms.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = kRadianceImage, rgba32f) readonly uniform image2D sums;
layout(std430, binding = kPictureBuffer) writeonly buffer Picture {
    uint pixels[];
};
layout(location = kBackgroundLocation) uniform vec4 background;
layout(location = kPassesLocation) uniform float passes;

/// Of each neighbour along an axis. With the pixel's own box, this is about as soft as a good lens.
const float kBlur = 0.065;

vec4 filtered(ivec2 pixel) {
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x)
            sum += (x == 0 ? 1.0 - 2.0 * kBlur : kBlur) * (y == 0 ? 1.0 - 2.0 * kBlur : kBlur) *
                   imageLoad(sums, pixel + ivec2(x, y));
    }
    return sum / passes;
}

/// The Naka-Rushton curve: a little more contrast than the scene has, and a long shoulder.
vec3 filmCurve(vec3 exposed) {
    vec3 response = pow(exposed, vec3(1.25));
    return 1.05 * response / (response + 0.38);
}

/// Applied by channel, the curve makes dark foliage garish and the sky grey. So it scales each colour as a
/// whole, and only highlights bleach.
vec3 filmic(vec3 exposed) {
    exposed = max(exposed, 1e-9);
    float level = mix(luminance(exposed), max(exposed.r, max(exposed.g, exposed.b)), 0.4);
    float developed = filmCurve(vec3(level)).x;
    return saturate(
        mix(exposed * developed / level, filmCurve(exposed), 0.3 + 0.7 * smoothstep(0.45, 0.9, developed)));
}

vec3 srgbFromLinear(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-9), vec3(1.0 / 2.4)) - 0.055,
               greaterThan(linear, vec3(0.0031308)));
}

void main() {
    ivec2 size = camera.sizePixels - 2 * kMarginPixels;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 sum = filtered(pixel + kMarginPixels);
    vec3 own = filmic(light.exposure * sum.rgb / max(sum.a, 1e-6));
    float behind = background.a * saturate(1.0 - sum.a);
    float opacity = sum.a + behind;
    vec3 colour = srgbFromLinear((own * sum.a + background.rgb * behind) / max(opacity, 1e-6));
    pixels[pixel.y * size.x + pixel.x] =
        packUnorm4x8(vec4(light.coverOnly != 0u ? sum.rgb / max(opacity, 1e-6) : colour, opacity));
}
