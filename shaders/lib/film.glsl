// From exposed light to the levels of a picture.
#ifndef VERDURE_FILM_GLSL
#define VERDURE_FILM_GLSL

#include "shaders/lib/math.glsl"

/// The Naka-Rushton curve, set like a camera's: it has more contrast than the scene, and it reaches white
/// about four stops above a middle tone. The last term lengthens its shoulder, so that clouds keep their
/// form.
vec3 filmCurve(vec3 exposed) {
    vec3 response = pow(exposed, vec3(1.33));
    vec3 level = 1.24 * response / (response + 0.48);
    vec3 high = max(level - 0.6, 0.0);
    return level - 0.48 * high * high;
}

/// Brings shadows and highlights nearer to a middle tone, by the share `compression` of their distance in
/// stops. The deepest blacks stay black.
vec3 withRangeCompressed(vec3 exposed, float compression) {
    const float kMiddleTone = 0.1;
    const float kBlack = 0.003;
    return exposed * pow((kMiddleTone + kBlack) / (luminance(max(exposed, 0.0)) + kBlack), compression);
}

/// A camera makes foliage yellower and richer than it is, and the sky deeper. Each row adds up to 1, so greys
/// stay grey. The numbers bring the median hue and saturation of greens towards those of photographs. Colours
/// that are rich already are spared, or leaves against the sun would turn neon.
vec3 inCameraColours(vec3 linear) {
    const mat3 kRows = mat3(1.02, 0.11, -0.13, -0.07, 1.1, -0.03, -0.03, -0.18, 1.21);
    float paleness = min(linear.r, min(linear.g, linear.b)) / max(linear.r, max(linear.g, linear.b));
    return mix(linear, linear * kRows, smoothstep(0.1, 0.45, paleness));
}

/// In photographs, greens are richest in the shade and pale in the sun. Without this, shade is grey and
/// sunlit crowns are lime. The powers bring the median saturation at each brightness towards that of
/// photographs.
vec3 withGreensBalanced(vec3 colour) {
    float greenness = smoothstep(0.75, 1.05, colour.g / colour.r);
    float paleness = min(colour.b / colour.g, 1.0);
    float power = mix(0.34 * smoothstep(0.1, 0.5, paleness), -0.28, smoothstep(0.0, 0.48, colour.g));
    return vec3(colour.rg, colour.b * pow(paleness, greenness * power));
}

/// Applied by channel, the curve makes dark foliage garish and the sky grey. So it scales each colour as a
/// whole, and only highlights bleach.
vec3 filmic(vec3 exposed) {
    exposed = inCameraColours(max(exposed, 1e-9));
    float level = mix(luminance(exposed), max(exposed.r, max(exposed.g, exposed.b)), 0.4);
    float developed = filmCurve(vec3(level)).x;
    vec3 colour =
        mix(exposed * developed / level, filmCurve(exposed), 0.3 + 0.7 * smoothstep(0.45, 0.9, developed));
    return withGreensBalanced(clamp(colour, 1e-12, 1.0));
}

vec3 srgbFromLinear(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-9), vec3(1.0 / 2.4)) - 0.055,
               greaterThan(linear, vec3(0.0031308)));
}

#endif
