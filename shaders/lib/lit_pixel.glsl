// What shading hands to the air. It goes into the G-buffer's target of details, which shading has done with,
// at the first sample of the pixel that shows the material.
#ifndef VERDURE_LIT_PIXEL_GLSL
#define VERDURE_LIT_PIXEL_GLSL

/// The samples of one pixel that show one material.
struct LitPixel {
    vec4 sum;  ///< The radiance that leaves them, times their share of the pixel, and that share.
    float distanceMetres;
};

/// With this, quarters of a pixel are stored exactly.
const float kShareScale = 32768.0 / 65535.0;

/// The channels are stored as shares of the brightest, since half floats would lose the night.
uvec4 packLit(LitPixel lit) {
    float brightest = max(max(lit.sum.r, lit.sum.g), max(lit.sum.b, 1e-30));
    return uvec4(floatBitsToUint(brightest), packUnorm2x16(lit.sum.rg / brightest),
                 packUnorm2x16(vec2(lit.sum.b / brightest, kShareScale * lit.sum.a)),
                 floatBitsToUint(lit.distanceMetres));
}

LitPixel unpackLit(uvec4 words) {
    vec3 shares = vec3(unpackUnorm2x16(words.y), unpackUnorm2x16(words.z).x);
    return LitPixel(vec4(uintBitsToFloat(words.x) * shares, float(words.z >> 16) / 32768.0),
                    uintBitsToFloat(words.w));
}

#endif
