// The records in buffers, for C++ and GLSL alike. They are std430: a vec3 is always followed by a scalar.
// Positions are metres from the eye, along the world's axes.
#ifndef VERDURE_RECORDS_H
#define VERDURE_RECORDS_H

#include "shaders/bindings.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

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

/// A terrain quad: the terms of its SurfacePatch, and where its tiles are stored.
struct TerrainQuad {
    vec3 origin;
    float sizeMetres;
    vec3 du;
    float tileLayer;
    vec3 dv;
    float sunLayer;
    vec3 duu;
    float skyLayer;
    vec3 duv;
    uint inSkyTile;  ///< A byte each for its corner and its size, in cells of the sky tile.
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
    float skyLayer;
    vec3 inHost;  ///< Its corner and its size within the terrain quad that it stands on.
    uint host;
};

/// How far from its foot a plant can reach, lopsided and in a gale.
FUNCTION float plantReachMetres(float heightMetres, float crownMetres) {
    return 0.8F * crownMetres + 0.15F * heightMetres;
}

/// Nobody takes a picture from inside a bush without holding it aside. `footMetres` is where a plant of the
/// undergrowth stands, measured from the eye. One that is rooted a little uphill can crowd the eye too.
FUNCTION bool crowdsTheEye(vec3 footMetres, float heightMetres, float crownMetres) {
    const float reachMetres = 0.5F * crownMetres + 0.6F;
    return footMetres.x * footMetres.x + footMetres.y * footMetres.y < reachMetres * reachMetres &&
           footMetres.z < 0.3F * reachMetres && footMetres.z + heightMetres > 0.0F;
}

CONSTANT uint kDrawnAsMesh = 1U;
CONSTANT uint kCastsAsMesh = 2U;
CONSTANT uint kOutOfSight = 4U;  ///< The camera leaves it out, but it still casts its shadow.
CONSTANT uint kOnTheFloor = 8U;  ///< Undergrowth, which is no part of the crowns' cover.
CONSTANT uint kLies = 16U;       ///< Its `lean` is the ground's gradient, which it follows.
CONSTANT uint kSeenAsSplat = 32U;
CONSTANT uint kIsStone = 64U;
CONSTANT uint kSeenFromAfar = 128U;  ///< Its card is shaded as a kFarCard.
/// A card cannot lie on a slope, so rubble that is too small to be a mesh is left to the ground's texture.
/// These two flags hide its card from the camera and from the sun.
CONSTANT uint kHasNoCard = kDrawnAsMesh | kCastsAsMesh;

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
    uvec4 lights;   ///< Direct, and the share of all light that reaches the roots; diffuse.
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

CONSTANT float kBrightestWithering = 4.0F;

struct SpeciesRecord {
    vec3 green;  ///< This and the autumn colours are ratios to the textures' summer colour.
    float transmission;
    vec3 autumnA;
    float flexibility;
    vec3 autumnB;
    float leaflessShare;
    vec4 shares;          ///< Of the forest, by blend.
    uint firstModel;      ///< Each variant has two: in leaf, then bare.
    uint canopyVariants;  ///< It is 0 for a species that is no part of the far canopy.
    uint flags;           ///< Those that all its instances have.
    uint withered;        ///< The ratio for dead leaves, in bytes, over kBrightestWithering.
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
    /// A triangle of equal area, as shares of that: its base's middle, half width, and height. The last two
    /// are negative if it points down.
    vec4 splat;
    vec4 insets;  ///< Of a trapezoid that holds it: left and right at the bottom, then at the top.
};

#ifdef __cplusplus
// frame/records.glsl counts on these, in rows of 16 bytes.
static_assert(sizeof(TerrainQuad) == 112 && sizeof(PackedPlant) == 32 && sizeof(PlantPage) == 64);
static_assert(sizeof(PlantInstance) == 64 && sizeof(SpeciesRecord) == 80 && sizeof(ModelRecord) == 32);
static_assert(sizeof(BakedView) == 64 && sizeof(PlannedClump) == 32 && sizeof(GrassRecord) == 32);
static_assert(sizeof(ClumpInstance) == 64);
}  // namespace verdure::gpu
#endif

#endif
