// Constants and small formulas that C++ and GLSL must agree on. This file is both languages.
#ifndef VERDURE_SHARED_H
#define VERDURE_SHARED_H

#ifdef __cplusplus
#include <cstdint>

#include "render/core/math.hpp"
#define CONSTANT constexpr
#define FUNCTION inline
namespace verdure::gpu {
using uint = uint32_t;
using glm::clamp, glm::dot, glm::min, glm::smoothstep;
#else
#define CONSTANT const
#define FUNCTION
#endif

CONSTANT float kEarthRadiusMetres = 6371000.0F;

// Terrain.
CONSTANT int kTileCells = 64;
CONSTANT int kSunTileCells = 32;
CONSTANT int kGridSide = kTileCells + 3;  ///< A quad's vertices across, with a skirt all round.
CONSTANT int kGridBits = 13;              ///< A terrain vertex's number is its quad's, then this many bits.
CONSTANT float kBrightestMineral = 3.0F;  ///< Over the reflectance of the usual soil or rock.
CONSTANT float kMaxVigour = 1.4F;
CONSTANT float kGroundPeriodMetres = 8192.0F;  ///< All ground textures repeat within this.
CONSTANT int kGroundTexels = 512;
/// The layers of the texture that all ground is made from: see render/bake/ground_textures.hpp.
CONSTANT int kNoiseLayer = 0;
CONSTANT int kRockLayer = 1;
CONSTANT int kSwardLayer = 2;
CONSTANT int kRubbleLayer = 3;
CONSTANT int kTussockLayer = 4;
CONSTANT int kCloudLayer = 5;  ///< See render/bake/cloud_map.hpp.
CONSTANT int kGrainLayers = 6;

/// `mineral` is a brightness, and a redness that runs from -1 for cold grey to 1 for the red of iron oxide.
FUNCTION vec3 mineralTint(vec2 mineral) {
    return mineral.x * (1.0F + mineral.y * vec3(0.5F, -0.11F, -0.46F));
}

/// Ground that is stated to be litter looks as it does under this much cover.
CONSTANT float kShelterOfLitter = 0.7F;

/// How far the terrain rises where it stands in for the forest.
FUNCTION float canopyLiftMetres(float cover, float standHeightMetres) {
    return 0.7F * standHeightMetres * smoothstep(0.0F, 0.6F, cover);
}

/// The share of trees drawn singly; the terrain shows the rest. It is 0 at `fadedPixelsPerMetre`.
CONSTANT float kFadeSpan = 1.435F;
FUNCTION float shareDrawnSingly(float pixelsPerMetre, float fadedPixelsPerMetre) {
    return clamp((pixelsPerMetre / fadedPixelsPerMetre - 1.0F) / (kFadeSpan - 1.0F), 0.0F, 1.0F);
}

/// Cards give way to splats a few at a time, so that no ring shows. Half have at `splatsPixelsPerMetre`.
FUNCTION float shareAsCards(float pixelsPerMetre, float splatsPixelsPerMetre) {
    return smoothstep(0.75F, 1.25F, pixelsPerMetre / (splatsPixelsPerMetre + 1e-9F));
}

// Plants.
CONSTANT float kMaxLean = 0.25F;
CONSTANT int kPagePlants = 64;

struct PackedPlant {
    uint position;  ///< unorm2x16, across its quad.
    float elevationMetres;
    uint heightAndCrown;  ///< half2, metres.
    uint dbhAndYaw;       ///< half2, centimetres and radians.
    uint leanAndGround;   ///< snorm4x8: lean over kMaxLean, and the ground's normal east and north.
    uint stand;  ///< Two bytes: shelter, and vigour over kMaxVigour. Then a half: the stand's height.
    uint kind;
    uint traits;
};

CONSTANT uint kForestLayer = 0U;
CONSTANT uint kPlacedLayer = 1U;
CONSTANT uint kUndergrowthLayer = 2U;

FUNCTION uint plantKind(uint species, uint variant, uint layer) {
    return species | variant << 16U | layer << 24U;
}
FUNCTION uint speciesOfKind(uint kind) {
    return kind & 65535U;
}
FUNCTION uint variantOfKind(uint kind) {
    return kind >> 16U & 255U;
}
FUNCTION uint layerOfKind(uint kind) {
    return kind >> 24U;
}

/// Each deciduous tree sheds at its own moment.
FUNCTION bool hasShed(uint traits, float leaflessShare) {
    return float(traits & 255U) + 0.5F < 256.0F * leaflessShare;
}

// The tiles of how much sky shows through the crowns: see render/plants/sky_tile.hpp.
CONSTANT int kSkyCells = 32;
CONSTANT int kSkyMarginCells = 4;
CONSTANT int kSkyTexels = kSkyCells + 2 * kSkyMarginCells;
CONSTANT int kSkyLayers = 8;

// Grass.
CONSTANT uint kCardsPerClump = 3U;
CONSTANT uint kBladesPerClump = 80U;
CONSTANT uint kBladeCorners = 7U;
CONSTANT int kClumpMips = 7;
CONSTANT float kClumpSideTexels = 256.0F;
CONSTANT float kClumpGrey = 0.25F;
CONSTANT float kTallestClump = 1.8F;  ///< Over its layer's height.
CONSTANT float kDissolvedClumpPixels = 3.0F;

/// The share of clumps that are drawn, by their height; the ground shows the rest.
FUNCTION float shareAsClumps(float heightPixels) {
    return smoothstep(kDissolvedClumpPixels, 2.2F * kDissolvedClumpPixels, heightPixels);
}

// Water and fog.
CONSTANT int kRipples = 20;
CONSTANT int kFogVolumes = 16;
CONSTANT float kDistanceFogCeilingMetres = 120.0F;  ///< Over the eye: light fog leaves the sky blue overhead.
CONSTANT float kShaftMetres = 120.0F;  ///< The air within this distance of the eye takes the trees' shadows.

// The views baked around a model lie in rows, from level to straight down.
CONSTANT int kViewRows = 6;
CONSTANT int kViews = 25;
CONSTANT int kAtlasTexels = 512;
CONSTANT int kAtlasMips = 4;
CONSTANT float kOpennessRange = 1.5F;  ///< Of each coefficient, either side of 0.

FUNCTION float rowElevationDegrees(float row) {
    return row * (13.0F + row);
}
FUNCTION int viewsInRow(int row) {
    return row < 4 ? 5 : (row == 4 ? 4 : 1);
}
FUNCTION int firstViewOfRow(int row) {
    return row < 5 ? 5 * row : kViews - 1;
}
/// Anticlockwise from the model's x axis. Odd rows are staggered.
FUNCTION float viewAzimuthTurns(int row, float column) {
    return (column + 0.5F * float(row & 1)) / float(viewsInRow(row));
}

/// Light that passes through a leaf is yellower than the light that it reflects.
CONSTANT vec3 kThroughLeafTint = vec3(1.15F, 1.1F, 0.45F);

/// How far a leaf's normal is bent towards its crown's, which stands in for the shade of a lobe on its own
/// far side. `upness` is the height of the normal on the side that is seen. An underside is not bent, since
/// that would turn it to the sun.
FUNCTION float crownNormalShare(float upness) {
    return 0.4F * smoothstep(-0.3F, 0.4F, upness);
}

// The tables of the air, seen from the eye.
CONSTANT int kAirBearings = 24;
CONSTANT int kAirElevations = 64;
CONSTANT int kAirSlices = 36;
CONSTANT float kAirUnitMetres = 60.0F;
CONSTANT float kAirOctavesPerSlice = 0.42F;

// The table of the canopy's light.
CONSTANT int kCanopyBearings = 16;
CONSTANT int kCanopyBlends = 4;
/// A crown's top is what shows of it in a stand of this optical depth.
CONSTANT float kCanopyTopDepth = 4.0F;

// Shadow maps.
CONSTANT int kMaxCascades = 6;
CONSTANT int kCascadeTexels = 2048;
CONSTANT float kCascadeRatio = 3.0F;     ///< Each reaches this many times as far as the next finer one.
CONSTANT float kCascadeOverlap = 1.15F;  ///< And starts this much nearer than that one ends.

CONSTANT float kNearMetres = 0.05F;
/// How far the glare of a pixel reaches, and how far a sample looks for the neighbours that shade it.
CONSTANT int kGlarePixels = 2;
CONSTANT int kProminencePixels = 6;
/// A piece of a picture is drawn with this margin all round it, so that the pixels at its edge have the
/// same neighbours as they would in a whole picture.
CONSTANT int kMarginPixels = kGlarePixels + kProminencePixels;

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
