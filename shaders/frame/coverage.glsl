// Partial coverage as a pattern over a pixel's samples, so that leaves neither thin nor thicken with
// distance.
#ifndef VERDURE_COVERAGE_GLSL
#define VERDURE_COVERAGE_GLSL

// With `discard` in a shader, llvmpipe runs the write to its targets for hidden blocks too, which is a
// quarter of drawing leaves. With the alpha test it skips them. See gl::Profile. Writing
// gl_SampleMask instead would change the picture.
#if defined(LLVMPIPE) && !defined(SHADOW)
layout(location = 0) out vec4 alphaTested;
#endif

/// `phase` is from ditherPhase. At a `spread` of 0 the edge is hard, as it should be where a mask is
/// magnified.
void cutOut(float coverage, float phase, float spread) {
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    float pattern = fract(0.25 * float(2 * (parity.x ^ parity.y) + parity.y) + phase);
    bool covered = coverage > (phase < 0.0 ? 0.5 - 0.12 * spread : mix(0.5, pattern, spread));
#if defined(LLVMPIPE) && !defined(SHADOW)
    alphaTested = vec4(covered);
#else
    if (!covered) discard;
#endif
}

#endif
