// What a mesh hands from one stage to the next.
#ifndef VERDURE_MESH_SURFACE_GLSL
#define VERDURE_MESH_SURFACE_GLSL

struct MeshSurface {
    vec4 normal;       ///< And openness to the sun.
    vec4 tangent;      ///< And the bitangent's sign.
    vec4 crownNormal;  ///< And openness to the sky.
    vec3 colour;
    vec2 uv;
};

MeshSurface blend(MeshSurface a, MeshSurface b, float share) {
    return MeshSurface(mix(a.normal, b.normal, share), mix(a.tangent, b.tangent, share),
                       mix(a.crownNormal, b.crownNormal, share), mix(a.colour, b.colour, share),
                       mix(a.uv, b.uv, share));
}

/// A corner of a stem's prism, in the world.
struct StemCorner {
    vec3 anchor;
    vec3 offset;
    MeshSurface surface;
    float instance;
};

#endif
