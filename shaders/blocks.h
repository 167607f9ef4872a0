// Every binding and block layout, for C++ and GLSL alike. Uniform blocks are std140 and buffers std430:
// a vec3 is always followed by a scalar. Positions are metres from the eye, along the world's axes.
#ifndef VERDURE_BLOCKS_H
#define VERDURE_BLOCKS_H

#include "shaders/shared.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

// Uniform blocks.
CONSTANT int kCameraBlock = 0;
CONSTANT int kRasterBlock = 1;
CONSTANT int kLightBlock = 2;
CONSTANT int kLandBlock = 3;
CONSTANT int kWindBlock = 4;
CONSTANT int kCloudBlock = 5;
CONSTANT int kShadowBlock = 6;
CONSTANT int kRippleBlock = 7;
CONSTANT int kMirrorBlock = 8;
CONSTANT int kFogBlock = 9;
CONSTANT int kGlobeBlock = 10;

// Storage buffers, which shaders write.
CONSTANT int kInstanceBuffer = 0;
CONSTANT int kClumpBuffer = 1;
CONSTANT int kPixelListBuffer = 2;
CONSTANT int kPictureBuffer = 3;
CONSTANT int kDepthGridBuffer = 4;
CONSTANT int kCardListBuffer = 5;
CONSTANT int kCommandBuffer = 6;

// Textures.
CONSTANT int kHeightUnit = 0;
CONSTANT int kSurfaceUnit = 1;
CONSTANT int kStandUnit = 2;
CONSTANT int kSunTileUnit = 3;
CONSTANT int kAtlasCoverageUnit = 4;
CONSTANT int kAtlasAlbedoUnit = 5;
CONSTANT int kAtlasNormalUnit = 6;
CONSTANT int kAtlasOpennessUnit = 7;
CONSTANT int kMaterialMaskUnit = 8;
CONSTANT int kMaterialAlbedoUnit = 9;
CONSTANT int kMaterialNormalUnit = 10;
CONSTANT int kCascadeUnit = 11;
CONSTANT int kInscatterUnit = 12;
CONSTANT int kTransmittanceUnit = 13;
CONSTANT int kNoiseUnit = 14;
CONSTANT int kRockUnit = 15;
CONSTANT int kSwardUnit = 16;
CONSTANT int kCanopySunUnit = 17;
CONSTANT int kCanopySkyUnit = 18;
CONSTANT int kIdentityUnit = 19;
CONSTANT int kMeshDetailUnit = 20;
CONSTANT int kDepthUnit = 21;
CONSTANT int kBillowUnit = 22;
CONSTANT int kSoftUnit = 23;
CONSTANT int kHardUnit = 24;
CONSTANT int kMeadowUnit = 25;
CONSTANT int kClumpMaskUnit = 26;
CONSTANT int kClumpAlbedoUnit = 27;
CONSTANT int kMirrorUnit = 28;
CONSTANT int kMirrorDepthUnit = 29;
CONSTANT int kClimateUnit = 30;
CONSTANT int kSunHeightUnit = 31;

// Buffers that shaders read as textures: see lib/records.glsl.
CONSTANT int kQuadUnit = 32;
CONSTANT int kPlantUnit = 33;
CONSTANT int kPageUnit = 34;
CONSTANT int kInstanceUnit = 35;
CONSTANT int kSpeciesUnit = 36;
CONSTANT int kModelUnit = 37;
CONSTANT int kViewUnit = 38;
CONSTANT int kMeshListUnit = 39;
CONSTANT int kPlannedClumpUnit = 40;
CONSTANT int kGrassLayerUnit = 41;
CONSTANT int kClumpUnit = 42;
CONSTANT int kDepthGridUnit = 43;
CONSTANT int kSpanUnit = 44;
CONSTANT int kCardListUnit = 45;

// Plain uniforms.
CONSTANT int kPartLocation = 0;
CONSTANT int kFirstInListLocation = 1;
CONSTANT int kBackgroundLocation = 0;
CONSTANT int kPassesLocation = 1;
CONSTANT int kCountLocation = 0;
CONSTANT int kSplatsLocation = 1;
CONSTANT int kSplatFlagLocation = 2;

// Images.
CONSTANT int kRadianceImage = 0;
CONSTANT int kCanopySunImage = 1;
CONSTANT int kCanopySkyImage = 2;

/// What a sample of the G-buffer shows. Each is shaded by its own dispatch, over the pixels that hold it.
CONSTANT uint kSky = 0U;
CONSTANT uint kGround = 1U;
CONSTANT uint kCard = 2U;
CONSTANT uint kMesh = 3U;
CONSTANT uint kGrass = 4U;
CONSTANT uint kWater = 5U;
CONSTANT uint kMaterials = 6U;
CONSTANT int kBlockWidth = 4;  ///< Of the pixels that are listed together.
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
    vec2 principalPoint;  ///< In pixels, with this pass's jitter.
    ivec2 sizePixels;
    int samplesAcross;
    uint pass;
    ivec2 originPixels;  ///< Of this piece in the whole picture.
};

CONSTANT float kNoFloorMetres = -1e9F;

/// The viewer of a raster pass: the camera, or the sun.
struct RasterBlock {
    mat4 clipFromWorld;
    vec3 toViewer;  ///< If the projection is parallel; else 0.
    float dither;   ///< 1 where samples are averaged, so that partial coverage can be a pattern.
    uint pass;
    uint hiddenFlags;       ///< Cards of instances with any of these are not drawn.
    float samplesPerMetre;  ///< At a distance of one metre, unless the projection is parallel.
    float floorMetres;      ///< A mirrored camera sees nothing below this.
    vec2 gridScale;         ///< Cells of its depth grid, across the viewport.
    int firstCell;
    int cellsPerRow;
    float slackMetres;  ///< How far a plant may be from a cell, and still count for it.
    float unused;
    vec2 unused2;
};

/// A depth grid holds the farthest depth that matters in each cell of a viewer's picture: for the camera, of
/// what is drawn so far, and for a cascade, of the points that will look it up.
CONSTANT int kGridCellSamples = 8;
CONSTANT int kGridCellTexels = 32;
CONSTANT int kCascadeCells = kCascadeTexels / kGridCellTexels;
CONSTANT int kReceiverStridePixels = 3;

/// A span is up to kPagePlants consecutive instances. So many of them are culled into one draw.
CONSTANT uint kSpansPerDraw = 64U;
CONSTANT uint kPlantsPerDraw = kSpansPerDraw * uint(kPagePlants);

struct DrawCommand {
    uint indices;
    uint instances;
    uint firstIndex;
    uint baseVertex;
    uint baseInstance;
};

struct LightBlock {
    vec3 toSun;
    float exposure;
    vec3 sun;
    float nearAirLight;  ///< The air around an eye under trees is in their shade.
    vec3 sunOnClouds;
    uint coverOnly;  ///< For the cover layer: plants are 1, all else is 0, and there is no light.
    vec3 clearSky;
    float shadeContrast;  ///< Below 1, a stand's deep shade is lifted, as an eye inside it adapts.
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
    float snow;
    float dormancy;
    vec4 leafOpacity;         ///< By blend: how much of the summer's shade the stand still casts.
    vec4 crownAspect;         ///< By blend: a crown's area from the side, over its area from above.
    float grassHeightMetres;  ///< Of the scene's first layer.
    float grassFineness;      ///< See GrassPlan.
    uint hasImagery;
    float curvature;  ///< See Surface. Its summit is under the eye.
};

/// What varies over a globe.
struct GlobeBlock {
    vec4 seasons[kSeasonLatitudes];  ///< Freshness, autumn, snow and dormancy, from the south pole.
    uint hasClimate;
    float canopyOutOfSeason;  ///< 1 where the canopy's table is of summer, and each latitude must tint it.
    float floorMetres;        ///< Of the atmosphere.
    float hazePerMetre;
    float mostAirMetres;  ///< A planet's map shows only so much air.
    float unused;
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

struct CloudBlock {
    vec2 eyeInNoise;  ///< The eye's place in the drifting noise, in periods.
    float periodMetres;
    float threshold;   ///< Cloud stands where the noise, of unit deviation, exceeds this.
    float baseMetres;  ///< Above the sea.
    float thicknessMetres;
    float cover;
    float unused;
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

struct FogBlock {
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
    FogBall volumes[kFogVolumes];
};

struct ShadowBlock {
    vec3 right;
    float reachMetres;  ///< Along the view axis, of cascade 0, the coarsest.
    vec3 up;
    float lastCascade;
    float fadedPixelsPerMetre;  ///< Where the maps have given way to the canopy's model.
    float unused;
    vec2 unused2;
    vec4 scales[kMaxCascades];  ///< From (right, up, toSun) to the map; and a texel's size in metres.
    vec4 offsets[kMaxCascades];
};

/// A terrain quad: the terms of its SurfacePatch, and where its tiles are stored.
struct TerrainQuad {
    vec3 origin;
    float sizeMetres;
    vec3 du;
    float tileLayer;
    vec3 dv;
    float sunLayer;
    vec3 duu;
    float unused;
    vec3 duv;
    float unused2;
    vec3 dvv;
    /// See GrainFolding.
    float pastDiagonal;
    vec2 grainOrigin;
    vec2 grainSigns;
};

/// Up to kPagePlants plants of one quad. The page at index i fills the instances from i × kPagePlants.
struct PlantPage {
    vec3 origin;
    uint slot;
    vec3 du;
    float splatsPixelsPerMetre;  ///< See shareAsCards.
    vec3 dv;
    float unused;
    vec3 inHost;  ///< Its corner and its size within the terrain quad that it stands on.
    uint host;
    uvec2 meshBits;
    uvec2 meshCasterBits;
};

CONSTANT uint kDrawnAsMesh = 1U;
CONSTANT uint kCastsAsMesh = 2U;
CONSTANT uint kOffTheData = 4U;
CONSTANT uint kOnTheFloor = 8U;  ///< Undergrowth, which is no part of the crowns' cover.
CONSTANT uint kLies = 16U;       ///< Its `lean` is the ground's gradient, which it follows.
CONSTANT uint kSeenAsSplat = 32U;

/// A plant in this frame. Pairs are half floats.
struct PlantInstance {
    vec3 foot;
    float heightScale;

    uint turn;  ///< Cosine and sine, times the crown's scale.
    uint lean;
    uint bend;
    uint modelAndFlags;  ///< 16 bits of model, 8 of flags, 8 of chance.

    uint tintRedGreen;
    uint tintBlueAndTransmission;
    uint terrainShadow;  ///< Height and penumbra, as in a sun tile.
    uint stand;          ///< Optical depth from above, and height.

    uint ownCardXy;  ///< The plane of its own card in the shadow maps.
    uint ownCardZw;
    uint cloudAndSunPath;  ///< Sunlight under the clouds; the sun's path through the stand, over a vertical
                           ///< one.
    uint stemScaleAndDepthRange;
};

struct PlannedClump {
    vec3 foot;
    uint traits;
    uint inHost;  ///< unorm2x16, across its terrain quad.
    uint hostAndLayer;
    float heightMetres;
    float widthMetres;
};

struct GrassRecord {
    vec3 ownColour;  ///< See GrassLook.
    float turfShare;
    uint firstTexture;
    uint textures;
    float opacity;
    uint habitat;
};

/// A clump in this frame. Its vectors hold half floats.
struct ClumpInstance {
    vec3 foot;
    uint textures;  ///< A byte each: the first, how many, and their opacity.
    uvec4 shape;    ///< Traits; height and width; bend; the ground's gradient.
    uvec4 colours;  ///< The turf's, and the clump's nearness; a blade's, and the sward's height.
    uvec4 lights;   ///< Direct; diffuse.
};

struct PixelLabel {
    float depthMetres;
    uint classAndOwner;  ///< A PixelClass in the top byte, and for a plant its instance below.
    uvec2 normal;        ///< snorm2x16 twice.
};
CONSTANT uint kSkyClass = 0U;
CONSTANT uint kGroundClass = 1U;
CONSTANT uint kWaterClass = 2U;
CONSTANT uint kGrassClass = 3U;
CONSTANT uint kTrunkClass = 4U;
CONSTANT uint kFoliageClass = 5U;
CONSTANT uint kNoOwner = 0xffffffU;

struct SpeciesRecord {
    vec3 green;  ///< This and the autumn colours are ratios to the textures' summer colour.
    float transmission;
    vec3 autumnA;
    float flexibility;
    vec3 autumnB;
    float leaflessShare;
    vec4 shares;      ///< Of the forest, by blend.
    uint firstModel;  ///< Each variant has two: in leaf, then bare.
    uint canopyVariants;
    vec2 unused;
};

struct ModelRecord {
    float heightMetres;
    float crownMetres;
    float filledCrownMetres;  ///< The diameter at which its cover from above is what stands assume.
    float dbhCentimetres;
    float centreMetres;  ///< Height of the crown's centre, about which views are baked.
    float radiusMetres;
    float texelsPerMetre;
    float layer;
};

/// A card lies in the plane of the outline of the model's ellipsoid: upright along a tall tree's trunk from
/// most sides, and level from above. The normal is scaled so that it measures metres towards the viewer.
FUNCTION vec3 cardNormal(ModelRecord model, vec3 toViewer) {
    const float flattening = 2.0F * model.radiusMetres / model.heightMetres;
    const vec3 normal = toViewer * vec3(1.0F, 1.0F, flattening * flattening);
    return normal / dot(normal, toViewer);
}
/// It stands in front of the crown's centre, to keep clear of the ground.
FUNCTION float cardAdvanceMetres(ModelRecord model) {
    return 0.5F * min(model.radiusMetres, 0.5F * model.heightMetres);
}
FUNCTION float bakedDepthRangeMetres(ModelRecord model) {
    return model.heightMetres + model.radiusMetres;
}

struct BakedView {
    vec4 metres;  ///< Corner and size, from the crown's centre.
    vec4 atlas;   ///< The same in texture coordinates.
    vec4 splat;   ///< A triangle of equal area, as shares of that: its base's middle, half width, and height.
    vec4 insets;  ///< Of a trapezoid that holds it: left and right at the bottom, then at the top.
};

#ifdef __cplusplus
// lib/records.glsl counts on these, in rows of 16 bytes.
static_assert(sizeof(TerrainQuad) == 112 && sizeof(PackedPlant) == 32 && sizeof(PlantPage) == 80);
static_assert(sizeof(PlantInstance) == 64 && sizeof(SpeciesRecord) == 80 && sizeof(ModelRecord) == 32);
static_assert(sizeof(BakedView) == 64 && sizeof(PlannedClump) == 32 && sizeof(GrassRecord) == 32);
static_assert(sizeof(ClumpInstance) == 64);
}  // namespace verdure::gpu
#endif

#endif
