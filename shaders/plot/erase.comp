#version 450
#extension GL_GOOGLE_include_directive : require
// Fills a buffer, a texture of integers or a texture of floats with zeros.
// variants: INTEGERS FLOATS

#include "shaders/arguments.h"
#include "shaders/frame/uniforms.glsl"

layout(local_size_x = 256) in;

#if defined(INTEGERS)
layout(binding = kErasedImage) writeonly uniform uimage2D erased;
void main() {
    imageStore(erased, ivec2(gl_GlobalInvocationID.xy), uvec4(0u));
}
#elif defined(FLOATS)
layout(binding = kErasedImage) writeonly uniform image2D erased;
void main() {
    imageStore(erased, ivec2(gl_GlobalInvocationID.xy), vec4(0.0));
}
#else
layout(std430, binding = kPictureBuffer) writeonly buffer Erased {
    uvec4 rows[];
};
ARGUMENTS(NumberArgument, count);
void main() {
    if (gl_GlobalInvocationID.x < count.number) rows[gl_GlobalInvocationID.x] = uvec4(0u);
}
#endif
