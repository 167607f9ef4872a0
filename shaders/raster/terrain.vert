#version 450
#extension GL_GOOGLE_include_directive : require

#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/terrain_quads.glsl"
#include "shaders/records.h"

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint quadIndex;
layout(location = 2) flat out float tileLayer;

/// In cells. A skirt flares a little, so that it closes cracks seen from straight above too.
const float kSkirtDepth = 3.0;
const float kSkirtFlare = 0.25;

void main() {
    quadIndex = uint(gl_VertexID >> kGridBits);
    TerrainQuad quad = quadAt(quadIndex);
    tileLayer = quad.tileLayer;
    int vertex = gl_VertexID & ((1 << kGridBits) - 1);
    ivec2 line = ivec2(vertex % kGridSide, vertex / kGridSide) - 1;
    ivec3 texel = ivec3(clamp(line, 0, kTileCells), quad.tileLayer);
    uv = vec2(texel.xy) / float(kTileCells);

    // A map bends its quads, whose edges can then lie a pixel apart, however small the cells are.
    float flare =
        max(kSkirtFlare / float(kTileCells), float(land.clipToData) / (camera.pixelScale * length(quad.du)));
    vec3 sea = seaAt(quad, uv + flare * vec2(line - texel.xy));
    vec3 up = upFrom(camera, land, sea);
    vec3 position = sea + texelFetch(heightTiles, texel, 0).x * up;

    vec2 stand = texelFetch(standTiles, texel, 0).xy;
    float asCanopy =
        1.0 - shareDrawnSingly(sightOf(camera, position).pixelsPerMetre, land.fadedPixelsPerMetre);
    float lift = asCanopy * canopyLiftMetres(stand.x, stand.y * kMaxVigour * land.standHeightMetres);
    position += up * (line == texel.xy ? lift : lift - kSkirtDepth / kSkirtFlare * flare * quad.sizeMetres);
    gl_ClipDistance[0] = position.z - raster.floorMetres;
    gl_Position = raster.clipFromWorld * vec4(position, 1.0);
    if (isOrthographic(camera))
        gl_Position.z = max(gl_Position.z, 1e-6);  // A skirt can hang past the far plane.
}
