// From the picture back to the world.
#ifndef VERDURE_CAMERA_GLSL
#define VERDURE_CAMERA_GLSL

#include "shaders/blocks.h"

bool isOrthographic(CameraBlock camera) {
    return camera.depthRangeMetres > 0.0;
}

float metresFromDepth(CameraBlock camera, float depth) {
    return isOrthographic(camera) ? (1.0 - depth) * camera.depthRangeMetres : kNearMetres / max(depth, 1e-12);
}

/// A point and the way back from it to the camera.
struct Sight {
    vec3 position;
    vec3 toViewer;
    float distanceMetres;
    float depthMetres;
    float pixelsPerMetre;
};

Sight sightOf(CameraBlock camera, vec3 position) {
    float depth = dot(position, camera.forward);
    float range = max(length(position), kNearMetres);
    bool parallel = isOrthographic(camera);
    return Sight(position, parallel ? -camera.forward : -position / range, parallel ? depth : range, depth,
                 camera.pixelScale / (parallel ? 1.0 : range));
}

Sight sightThrough(CameraBlock camera, vec2 pixel, float depthMetres) {
    vec2 across =
        (pixel - camera.principalPoint) / camera.pixelScale * (isOrthographic(camera) ? 1.0 : depthMetres);
    return sightOf(camera, across.x * camera.right - across.y * camera.up + depthMetres * camera.forward);
}

#endif
