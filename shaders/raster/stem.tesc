#version 450
#extension GL_GOOGLE_include_directive : require
// Cuts each face of a prism lengthways, into as many strips as its size on the screen needs.

#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/mesh_surface.glsl"

layout(vertices = 4) out;
layout(location = 0) in StemCorner corner[];
layout(location = 0) out StemCorner face[];

const float kMaxStrips = 10.0;
const float kErrorPixels = 0.3;

/// A chord of angle θ strays r θ² / 8 from its arc. Only the ring decides, so that its two faces agree.
float stripsFor(vec3 anchor, vec3 offset) {
    float radiusPixels = length(offset) * sightOf(camera, anchor).pixelsPerMetre;
    return clamp(ceil(2.0 * kPi / 3.0 * sqrt(radiusPixels / (8.0 * kErrorPixels))), 1.0, kMaxStrips);
}

void main() {
    // The six indices of a face are (a, b, c, a, c, d).
    face[gl_InvocationID] = corner[gl_InvocationID == 3 ? 5 : gl_InvocationID];
    float lower = stripsFor(corner[0].anchor, corner[0].offset);
    float upper = stripsFor(corner[2].anchor, corner[2].offset);
    gl_TessLevelOuter[0] = 1.0;
    gl_TessLevelOuter[1] = lower;
    gl_TessLevelOuter[2] = 1.0;
    gl_TessLevelOuter[3] = upper;
    gl_TessLevelInner[0] = max(lower, upper);
    gl_TessLevelInner[1] = 1.0;
}
