// Cuts fragments out by their coverage.
#ifndef VERDURE_COVERAGE_GLSL
#define VERDURE_COVERAGE_GLSL

#include "shaders/lib/dither.glsl"

// With `discard` in a shader, llvmpipe runs the write to its targets for hidden blocks too, which is a
// quarter of drawing leaves. With the alpha test it skips them. See gl::Profile. Writing
// gl_SampleMask instead would change the picture.
#if defined(LLVMPIPE) && !defined(SHADOW)
layout(location = 0) out vec4 alphaTested;
#endif

void cutOut(float coverage, float phase, float spread) {
    bool covered = isCovered(coverage, ivec2(gl_FragCoord.xy), phase, spread);
#if defined(LLVMPIPE) && !defined(SHADOW)
    alphaTested = vec4(covered);
#else
    if (!covered) discard;
#endif
}

#endif
