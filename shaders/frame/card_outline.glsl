// A card's place among the samples of a raster pass, for plotting it in compute. The card is worked on in
// homogeneous coordinates (Olano and Greer 1997), so it needs no clipping where it passes behind the eye.
#ifndef VERDURE_CARD_OUTLINE_GLSL
#define VERDURE_CARD_OUTLINE_GLSL

#include "shaders/frame/card_corners.glsl"
#include "shaders/frame/uniforms.glsl"

/// A point of a card is (s, t, 1), where s runs from corner 0 to corner 1, and t from corner 0 to corner 2.
/// Each quantity here is linear in that point.
struct Outline {
    ivec2 first;  ///< The samples that it may cover, counted from the viewport's corner.
    ivec2 size;
    mat3 pointFromSample;  ///< Takes a sample's offset from `first` to its point, divided by the clip space's
                           ///< w.
    float taper;           ///< How much greater the largest s is at t = 1 than at t = 0.
    vec3 clipZ;
    vec3 heightMetres;
    mat3x2 uv;
};

/// A row of the values at the first three corners, times this, gives the factors of s, t and 1.
const mat3 kToFactors = mat3(vec3(-1.0, 1.0, 0.0), vec3(-1.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0));

/// The first and the last sample whose centres lie within the bounds of four corners.
ivec4 samplesAround(mat4 clips) {
    mat4 axes = transpose(clips);
    if (any(lessThanEqual(axes[3], vec4(0.0)))) return ivec4(0, 0, raster.viewportSamples - 1);
    vec4 x = axes[0] / axes[3], y = axes[1] / axes[3];
    vec2 low = min(min(vec2(x[0], y[0]), vec2(x[1], y[1])), min(vec2(x[2], y[2]), vec2(x[3], y[3])));
    vec2 high = max(max(vec2(x[0], y[0]), vec2(x[1], y[1])), max(vec2(x[2], y[2]), vec2(x[3], y[3])));
    vec4 bounds = saturate(0.5 + 0.5 * vec4(low, high)) * vec4(raster.viewportSamples.xyxy) - 0.5;
    return ivec4(ceil(bounds.xy), floor(bounds.zw));
}

Outline outlineOf(Card card, bool splat) {
    vec4 across;
    mat4 clips;
    vec4 heights;
    mat4x2 uvs;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 shares = sharesOfCorner(card, corner, splat);
        vec3 position = positionOnCard(card, shares);
        across[corner] = shares.x;
        clips[corner] = raster.clipFromWorld * vec4(position, 1.0);
        heights[corner] = position.z;
        uvs[corner] = uvOnCard(card, shares, splat);
    }
    ivec4 bounds = samplesAround(clips);
    // Counting from the card's own first sample keeps the digits that a small, far card needs.
    vec2 halfSize = 0.5 * vec2(raster.viewportSamples);
    vec2 middle = halfSize - 0.5 - vec2(bounds.xy);
    mat3 corners;
    for (int corner = 0; corner < 3; ++corner)
        corners[corner] = vec3(clips[corner].xy * halfSize + middle * clips[corner].w, clips[corner].w);
    return Outline(bounds.xy, max(bounds.zw - bounds.xy + 1, 0), inverse(corners * kToFactors),
                   (across[3] - across[2]) / (across[1] - across[0]) - 1.0,
                   transpose(clips)[2].xyz * kToFactors, heights.xyz * kToFactors, mat3x2(uvs) * kToFactors);
}

/// The point that a sample shows, divided by its w. The sample is counted from the outline's first.
vec3 scaledPointAt(Outline outline, ivec2 offset) {
    return outline.pointFromSample * vec3(offset, 1.0);
}

#endif
