// A card: one baked view of a plant, placed to face a viewer.
#ifndef VERDURE_CARD_GLSL
#define VERDURE_CARD_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/lib/models.glsl"
#include "shaders/records.h"

/// A pose takes a model's own space to the world.
struct Pose {
    vec3 foot;
    vec2 turn;  ///< Times the crown's scale.
    float heightScale;
    vec2 shear;
};

/// A card cannot curve, so it leans as far as a bent trunk does at the height of the crown.
vec2 cardShear(vec2 lean, vec2 bend) {
    return lean + 0.75 * bend;
}

Pose poseOf(PlantInstance plant) {
    return Pose(plant.foot, unpackHalf2x16(plant.turn), plant.heightScale,
                cardShear(unpackHalf2x16(plant.lean), unpackHalf2x16(plant.bend)));
}

vec3 centreOf(ModelRecord model, Pose pose) {
    return pose.foot + vec3(0.0, 0.0, model.centreMetres * pose.heightScale);
}

/// Of the finest mip level, for the viewer of the raster pass.
float texelsPerSample(RasterBlock raster, ModelRecord model, Pose pose) {
    return model.texelsPerMetre * (raster.toViewer != vec3(0.0) ? 1.0 : length(centreOf(model, pose))) /
           (raster.samplesPerMetre * sqrt(length(pose.turn) * pose.heightScale));
}

/// A card that is magnified more than this is large.
const float kLeastTexelsPerSample = 0.7;

/// A large card filters its view, and any other takes the nearest texel.
float cardCoverage(sampler2DArray atlasCoverage, vec2 uv, vec2 layerAndMip, bool large) {
    if (large) return textureLod(atlasCoverage, vec3(uv, layerAndMip.x), 0.0).x;
    int mip = int(layerAndMip.y);
    return texelFetch(atlasCoverage, ivec3(uv * float(kAtlasTexels >> mip), layerAndMip.x), mip).x;
}

vec3 offsetFromFoot(Pose pose, vec3 point) {
    float height = point.z * pose.heightScale;
    return vec3(turned(point.xy, pose.turn) + pose.shear * height, height);
}

/// The shear is left out, so that wind never changes which view shows.
vec3 directionInModel(Pose pose, vec3 direction) {
    vec2 back = vec2(pose.turn.x, -pose.turn.y) / dot(pose.turn, pose.turn);
    return normalize(vec3(turned(direction.xy, back), direction.z / pose.heightScale) + vec3(1e-6, 0.0, 0.0));
}

struct ViewChoice {
    int index;
    int row;
    float spinRadians;  ///< From the view's azimuth to the viewer's.
};

/// Each plant changes row at an angle of its own, so that no line shows where they do.
ViewChoice chooseView(vec3 toViewer, float chance) {
    int row = clamp(int(rowOfElevation(toViewer.z) + 0.25 + 0.5 * chance), 0, kViewRows - 1);
    float turns = atan(toViewer.y, toViewer.x) / (2.0 * kPi);
    float count = float(viewsInRow(row));
    float column = floor(fract(turns - viewAzimuthTurns(row, -0.5)) * count * 0.99999);
    return ViewChoice(firstViewOfRow(row) + int(column), row,
                      2.0 * kPi * (turns - viewAzimuthTurns(row, column)));
}

/// Half the height of the outline of the model's ellipsoid.
float outlineMetres(ModelRecord model, float elevationSine) {
    return sqrt(mix(square(0.5 * model.heightMetres), square(model.radiusMetres), square(elevationSine)));
}

/// Where a point of the baked view, in metres from the crown's centre, lies in the model's space.
/// Side views turn about the trunk to face the viewer; the one from above stays as it was baked.
vec3 pointOnCard(ModelRecord model, ViewChoice view, vec3 toViewer, vec2 point) {
    point = view.row == kViewRows - 1 ? turned(point, turnBy(-view.spinRadians)) : point;
    point.y *= outlineMetres(model, toViewer.z) /
               outlineMetres(model, sin(radians(rowElevationDegrees(float(view.row)))));
    vec3 right = normalize(vec3(-toViewer.y, toViewer.x, 0.0));
    vec3 across = point.x * right + point.y * cross(toViewer, right);
    float along = cardAdvanceMetres(model) - dot(cardNormal(model, toViewer), across);
    return vec3(0.0, 0.0, model.centreMetres) + across + along * toViewer;
}

/// The card's plane, such that w - dot(xyz, offset from the foot) is the way to it along `toViewer`.
vec4 cardPlane(ModelRecord model, Pose pose, vec3 toViewer) {
    vec3 inModel = directionInModel(pose, toViewer);
    vec3 normal = cardNormal(model, inModel);
    vec2 level = turned(normal.xy, pose.turn) / dot(pose.turn, pose.turn);
    vec3 inWorld = vec3(level, normal.z / pose.heightScale - dot(level, pose.shear));
    return vec4(inWorld, normal.z * model.centreMetres + cardAdvanceMetres(model)) / dot(inWorld, toViewer);
}

#endif
