// What a mesh hands to mesh.frag; see MeshSurface. The including file defines VARYING as `in` or `out`.
// llvmpipe loads each one that varies for every block of samples, hidden or not, so a leaf has few.
#ifndef VERDURE_MESH_VARYINGS_GLSL
#define VERDURE_MESH_VARYINGS_GLSL

/// Its owner. For a leaf, its dither's phase follows, and its tangent and colour, packed.
layout(location = 0) flat VARYING uvec4 constants;
layout(location = 1) VARYING vec2 uv;
layout(location = 2) VARYING vec4 normal;
layout(location = 3) VARYING vec4 crownNormal;
#ifndef MASKED
layout(location = 4) VARYING vec4 tangent;
layout(location = 5) VARYING vec4 colour;  ///< And 1 if only the front is drawn.
#endif

#endif
