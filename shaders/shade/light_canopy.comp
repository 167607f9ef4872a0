#version 450
#extension GL_GOOGLE_include_directive : require
// For each direction of view and blend of species, the mean light of a sample of lone crowns. A group takes
// one direction, and each of its threads takes one crown of every species.

#include "shaders/frame/baked_views.glsl"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/atlas.glsl"
#include "shaders/lib/crown_snow.glsl"
#include "shaders/lib/leaf_light.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/models.glsl"
#include "shaders/lib/stand.glsl"
#include "shaders/records.h"

const uint kTrees = 24u;

layout(local_size_x = kTrees) in;
layout(binding = kAtlasCoverageUnit) uniform sampler2DArray atlasCoverage;
layout(binding = kCanopyImage, rgba32f) writeonly uniform image3D tables;

const int kPointsPerTree = 28;
const int kMip = 1;

/// Sums of colour and, in alpha, of the luminance of the crown's top.
struct Sums {
    vec4 sun;
    vec4 sky;
    vec2 weights;  ///< Of all points, and of the top.
};

/// The same, with a column for each blend.
struct BlendSums {
    mat4 sun;
    mat4 sky;
    mat4x2 weights;
};
shared BlendSums sumsByTree[kTrees];

Sums sumsOfTree(SpeciesRecord kind, uint tree, int row, float azimuth) {
    uint traits = mixBits(tree + 1u) & ~255u | (256u * tree + 128u) / kTrees;
    uint number =
        kind.firstModel + 2u * (tree % kind.canopyVariants) + (hasShed(traits, kind.leaflessShare) ? 1u : 0u);
    int column = int(tree) % viewsInRow(row);
    ModelRecord model = modelAt(number);
    BakedView view = viewAt(number, firstViewOfRow(row) + column);
    vec2 elevation = turnBy(radians(rowElevationDegrees(float(row))));
    vec3 toViewer = vec3(elevation.x * turnBy(azimuth), elevation.y);
    vec2 turn = turnBy(azimuth - 2.0 * kPi * viewAzimuthTurns(row, float(column)));
    vec3 plane = cardNormal(model, vec3(elevation.x, 0.0, elevation.y));
    vec3 tint = leafTint(land, kind, traits);

    Sums sums = Sums(vec4(0.0), vec4(0.0), vec2(0.0));
    for (int index = 0; index < kPointsPerTree; ++index) {
        vec2 share = fract(float(int(tree) * kPointsPerTree + index) * vec2(0.7548777, 0.5698403));
        ivec3 at = atlasTexel(vec3(view.atlas.xy + share * view.atlas.zw, model.layer), kMip, vec2(0.0));
        float depth;
        PlantPoint point = bakedPoint(light, atlasAlbedo, atlasNormal, atlasOpenness, at, kMip, turn, depth);
        point.albedo *= mix(vec3(1.0), tintAt(land, point, tint), point.leaf);
        point = underSnow(point, snowShareOn(point, land.snow));
        PlantResponse response = respond(light, point, kind.transmission, toViewer);
        vec3 sun =
            directInOwnCrown(response, litShareInOwnCrown(light, point, kind.transmission, toViewer, false),
                             sidesOfBaked(light, kind.transmission, toViewer)) +
            response.scattered;
        sun *= 1.0 - kCanopyLossOfThinLeaves * smoothstep(0.7, 1.0, kind.transmission);

        float up = view.metres.y + share.y * view.metres.w;
        float along = depth * bakedDepthRangeMetres(model) + cardAdvanceMetres(model) -
                      up * dot(plane.xz, vec2(-elevation.y, elevation.x));
        float height = model.centreMetres + dot(vec2(up, along), elevation);
        float weight = texelFetch(atlasCoverage, at, kMip).x * view.metres.z * view.metres.w /
                       square(model.filledCrownMetres);
        float top = weight * exp(-kCanopyTopDepth * shareAbove(height / model.heightMetres));
        sums.sun += vec4(weight * sun, top * luminance(sun));
        sums.sky += vec4(weight * response.sky, top * luminance(response.sky));
        sums.weights += vec2(weight, top);
    }
    return sums;
}

vec4 entryOf(vec4 sum, vec2 weights) {
    vec4 means = sum / max(weights.xxxy, 1e-12);
    return vec4(means.rgb, means.a / max(luminance(means.rgb), 1e-12));
}

BlendSums sumsOfSpecies(uint tree, ivec2 cell) {
    float azimuth =
        atan(light.toSun.y, light.toSun.x + 1e-9) + 2.0 * arcsine(float(cell.x) / float(kCanopyBearings - 1));
    BlendSums blends = BlendSums(mat4(0.0), mat4(0.0), mat4x2(0.0));
    for (uint index = 0u; index < land.forestSpecies; ++index) {
        SpeciesRecord kind = speciesAt(index);
        if (kind.canopyVariants == 0u) continue;
        Sums sums = sumsOfTree(kind, tree, cell.y, azimuth);
        blends.sun += outerProduct(sums.sun, kind.shares);
        blends.sky += outerProduct(sums.sky, kind.shares);
        blends.weights += outerProduct(sums.weights, kind.shares);
    }
    return blends;
}

void main() {
    ivec2 cell = ivec2(gl_WorkGroupID.xy);
    sumsByTree[gl_LocalInvocationIndex] = sumsOfSpecies(gl_LocalInvocationIndex, cell);
    barrier();
    int blend = int(gl_LocalInvocationIndex);
    if (blend >= kCanopyBlends) return;
    Sums sums = Sums(vec4(0.0), vec4(0.0), vec2(0.0));
    for (uint tree = 0u; tree < kTrees; ++tree) {
        sums.sun += sumsByTree[tree].sun[blend];
        sums.sky += sumsByTree[tree].sky[blend];
        sums.weights += sumsByTree[tree].weights[blend];
    }
    imageStore(tables, ivec3(cell, blend), entryOf(sums.sun, sums.weights));
    imageStore(tables, ivec3(cell.x + kCanopyBearings, cell.y, blend), entryOf(sums.sky, sums.weights));
}
