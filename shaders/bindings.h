// Where each block, buffer, texture and uniform is bound, for C++ and GLSL alike.
#ifndef VERDURE_BINDINGS_H
#define VERDURE_BINDINGS_H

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
CONSTANT int kMeshChoiceBlock = 11;

// Storage buffers, which shaders write.
CONSTANT int kInstanceBuffer = 0;
CONSTANT int kClumpBuffer = 1;
CONSTANT int kPixelListBuffer = 2;
CONSTANT int kPictureBuffer = 3;
CONSTANT int kDepthGridBuffer = 4;
CONSTANT int kListBuffer = 5;
CONSTANT int kCommandBuffer = 6;
CONSTANT int kTallyBuffer = 7;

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
CONSTANT int kChosenMeshUnit = 46;
CONSTANT int kMeshMarkUnit = 47;

// Plain uniforms.
CONSTANT int kPartLocation = 0;
CONSTANT int kFirstInListLocation = 1;
CONSTANT int kBackgroundLocation = 0;
CONSTANT int kPassesLocation = 1;
CONSTANT int kCountLocation = 0;
CONSTANT int kSplatsLocation = 1;
CONSTANT int kSplatFlagLocation = 2;

// Outputs of fragment shaders. The first is kept for the alpha test, which takes no integers.
CONSTANT int kIdentityOutput = 1;
CONSTANT int kMeshDetailOutput = 2;

// Images.
CONSTANT int kRadianceImage = 0;
CONSTANT int kCanopySunImage = 1;
CONSTANT int kCanopySkyImage = 2;

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
