// The uniform blocks, for C++ and GLSL alike. They are std140: a vec3 is always followed by a scalar.
// Positions are metres from the eye, along the world's axes.
#ifndef VERDURE_BLOCKS_H
#define VERDURE_BLOCKS_H

#include "shaders/bindings.h"
#include "shaders/climate.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

/// What a sample of the G-buffer shows. Each is shaded by its own dispatch, over the pixels that hold it.
CONSTANT uint kSky = 0U;
CONSTANT uint kGround = 1U;
CONSTANT uint kCard = 2U;
CONSTANT uint kMesh = 3U;
CONSTANT uint kGrass = 4U;
CONSTANT uint kWater = 5U;
CONSTANT uint kFarCard = 6U;  ///< It is too small for the costly parts of a card's light to show.
CONSTANT uint kFoliage = 7U;  ///< A mesh's cut-out parts, which need none of the marks of bark and stone.
CONSTANT uint kMaterials = 8U;
CONSTANT int kBlockWidth = 4;  ///< The pixels of a block are listed together.
CONSTANT int kBlockHeight = 2;
CONSTANT uint kShadeGroupPixels = 256U;
CONSTANT int kInstanceBits = 21;
CONSTANT int kMaterialBits = 8;

struct CameraBlock {
    vec3 right;
    float pixelScale;
    vec3 up;
    float depthRangeMetres;  ///< If orthographic; else 0.
    vec3 forward;
    float altitudeMetres;
    vec2 principalPoint;  ///< In pixels, with this round's jitter.
    ivec2 sizePixels;
    int samplesAcross;
    uint roundIndex;
    ivec2 originPixels;  ///< Where this piece starts in the whole picture.
};

CONSTANT float kNoFloorMetres = -1e9F;

/// The viewer of a raster pass: the camera, or the sun.
struct RasterBlock {
    mat4 clipFromWorld;
    vec3 toViewer;  ///< If the projection is parallel; else 0.
    float dither;   ///< 1 where samples are averaged, so that partial coverage can be a pattern.
    uint roundIndex;
    uint hiddenFlags;       ///< Cards of instances with any of these are not drawn.
    float samplesPerMetre;  ///< At a distance of one metre, unless the projection is parallel.
    float floorMetres;      ///< A mirrored camera sees nothing below this.
    vec2 gridScale;         ///< Cells of its depth grid, across the viewport.
    int firstCell;
    int cellsPerRow;
    float slackMetres;  ///< How far a plant may be from a cell, and still count for it.
    float unused;
    ivec2 viewportSamples;
};

/// A depth grid holds the farthest depth that matters in each cell of a viewer's picture: for the camera, of
/// what is drawn so far, and for a cascade, of the points that will look it up.
CONSTANT int kGridCellSamples = 8;
CONSTANT int kGridCellTexels = 32;
CONSTANT int kCascadeCells = kCascadeTexels / kGridCellTexels;
CONSTANT int kReceiverStridePixels = 3;

struct LightBlock {
    vec3 toSun;
    float exposure;  ///< What the sun and sky call for. The request and the meter add to it in developing.
    vec3 sun;
    float nearAirLight;  ///< The air around an eye under trees is in their shade.
    vec3 sunOnClouds;
    uint coverOnly;  ///< For the cover layer: plants are 1, all else is 0, and there is no light.
    vec3 clearSky;
    float shafts;  ///< From 0 in clear air to 1 where the nearby air shows the trees' shadows.
    vec4 ambient[4];
};

struct LandBlock {
    float standHeightMetres;
    float crownMetres;
    uint forestSpecies;
    float fadedPixelsPerMetre;
    float dryness;
    float snowLineMetres;
    float treeLineMetres;
    uint clipToData;
    float freshness;
    float autumn;
    float snow;  ///< At the altitude of the lowest land, until a shader puts in that of its own point.
    float dormancy;
    vec4 leafOpacity;         ///< By blend: how much of the summer's shade the stand still casts.
    vec4 crownAspect;         ///< By blend: a crown's area from the side, over its area from above.
    float grassHeightMetres;  ///< Of the scene's first layer.
    float grassFineness;      ///< See GrassPlan.
    uint hasImagery;
    float curvature;  ///< See Surface. Its summit is under the eye.
    float skyLayerMetres;
    float skyPixelsPerMetre;  ///< Every quad that is seen at a larger scale than this has a sky tile.
    uint hasLandUse;
    float bedding;  ///< From 0 for massive rock to 1 for banded.
    vec4 minerals;  ///< See Setting.
    SnowCover snowCover;
    uint showsDataEdge;
    float silt;             ///< See Setting.
    uint holdsBushesAside;  ///< See crowdsTheEye.
    float unused;
};

/// One kind of ground, from config/ground/materials.json, which says how each kind uses its colours.
struct GroundMaterial {
    vec3 reflectance;
    float blades;  ///< The share that stands upright, and so catches a low sun.
    vec3 variant;  ///< The reflectance towards which it varies from place to place.
    float unused;
    vec3 autumn;
    float unused2;
};

struct GroundBlock {
    GroundMaterial turf, heath, soil, litter, sand, scree, rock, snow, crop, paving, gravel;
};

/// What varies over a globe.
struct GlobeBlock {
    Calendar calendar;
    uint hasClimate;
    float canopyOutOfSeason;  ///< 1 where the canopy's table is of summer, and each latitude must tint it.
    float floorMetres;        ///< Of the atmosphere.
    float hazePerMetre;
    float mostAirMetres;  ///< A planet's map shows only so much air.
    float airlessMetres;  ///< The first part of each line of sight, which has no haze.
    vec2 unused2;
};

struct WindBlock {
    vec4 gusts[4];    ///< Travelling waves: wave vector, phase at the eye, and amplitude.
    vec4 swayPhases;  ///< Of trunks, from short to tall.
    vec2 downwind;
    float bend;     ///< A spruce's top moves by this share of its height in a steady wind.
    float flutter;  ///< Of leaves, from 0 to 1.
    vec2 branchPhases;
    vec2 leafPhases;
};

/// The main layer of cloud, and the thin sheets above it. See config/sky/clouds.json.
struct CloudBlock {
    vec2 eyeInNoise;  ///< The eye's place in the drifting noise, in periods.
    float periodMetres;
    float threshold;   ///< Cloud stands where the noise, of unit deviation, exceeds this.
    vec4 weights;      ///< Of the channels of the clouds' map, in that noise.
    float baseMetres;  ///< Above the sea.
    float thicknessMetres;
    float cover;
    float sizeMetres;  ///< How far an outline moves when the noise changes by one deviation.
    vec3 overcast;     ///< The light that a closed deck gives to level ground.
    float mottling;    ///< How much the radiance of that deck varies, per deviation.
    vec3 sunOnSheets;
    float softness;        ///< The depth over which a cloud thickens from its edge, over its size.
    vec2 billowRepeats;    ///< Coarse and fine, within the period. They are whole, so drift leaves no seam.
    vec2 streakTurn;       ///< Of the sheets. It is whole-numbered too.
    vec2 sheetThresholds;  ///< Of cirrus and of altocumulus, like `threshold`.
    float deck;            ///< From 0 for separate clouds to 1 for a closed deck.
    uint hidesLand;        ///< Whether clouds may stand between the eye and the land.
};

struct RippleBlock {
    vec4 waves[kRipples];  ///< Wave vector, phase at the eye, and steepest slope.
};

/// Where a direction falls in the mirrored picture, in texture coordinates.
struct MirrorBlock {
    vec2 scale;
    vec2 principalPoint;
    float levelMetres;
    uint present;
    vec2 unused;
};

struct FogBall {
    vec3 centre;  ///< Its z is above the sea.
    float perMetre;
    vec3 inverseRadii;
    float unused;
};

/// All of the fog but its volumes.
struct FogLayers {
    vec3 even;  ///< The light of a deep fog, from any side.
    float perMetre;
    vec3 sun;
    float valleyPerMetre;
    vec3 colour;
    float topMetres;  ///< Above the sea.
    vec2 eyeInNoise;
    vec2 linear;  ///< Where it starts, and one over its range.
    vec3 unused;
    int volumeCount;
};

struct FogBlock {
    FogLayers layers;
    FogBall volumes[kFogVolumes];
};

struct ShadowBlock {
    vec3 right;
    float reachMetres;  ///< Along the view axis, of cascade 0, the coarsest.
    vec3 up;
    float lastCascade;
    vec3 toSun;
    float fadedPixelsPerMetre;   ///< Where the maps have given way to the canopy's model.
    vec4 scales[kMaxCascades];   ///< From (right, up, toSun) to the map; and a texel's size in metres.
    vec4 offsets[kMaxCascades];  ///< In w, the greatest texture coordinate that may be read.
};

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
