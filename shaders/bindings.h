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
CONSTANT int kGroundBlock = 11;
CONSTANT int kArgumentBlock = 12;  ///< Each pass has its own: see arguments.h and mesh_choice.h.
CONSTANT int kUniformBlocks = 13;

// Storage buffers, which shaders write.
CONSTANT int kInstanceBuffer = 0;
CONSTANT int kClumpBuffer = 1;
CONSTANT int kPixelListBuffer = 2;
CONSTANT int kPictureBuffer = 3;
CONSTANT int kDepthGridBuffer = 4;
CONSTANT int kListBuffer = 5;
CONSTANT int kCommandBuffer = 6;
CONSTANT int kTallyBuffer = 7;
CONSTANT int kStorageBuffers = 8;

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
CONSTANT int kGrainUnit = 14;
CONSTANT int kCanopyUnit = 15;
CONSTANT int kContactUnit = 16;
CONSTANT int kIdentityUnit = 17;
CONSTANT int kDetailUnit = 18;
CONSTANT int kDepthUnit = 19;
CONSTANT int kBillowUnit = 20;
CONSTANT int kSharesUnit = 21;
CONSTANT int kLandUseUnit = 22;
CONSTANT int kMeadowUnit = 23;
CONSTANT int kClumpMaskUnit = 24;
CONSTANT int kClumpAlbedoUnit = 25;
CONSTANT int kMirrorUnit = 26;
CONSTANT int kMirrorDepthUnit = 27;
CONSTANT int kClimateUnit = 28;
CONSTANT int kSunHeightUnit = 29;
CONSTANT int kSkyTileUnit = 30;

// Buffers that shaders read as textures: see frame/records.glsl.
CONSTANT int kQuadUnit = 31;
CONSTANT int kPlantUnit = 32;
CONSTANT int kPageUnit = 33;
CONSTANT int kInstanceUnit = 34;
CONSTANT int kSpeciesUnit = 35;
CONSTANT int kModelUnit = 36;
CONSTANT int kViewUnit = 37;
CONSTANT int kMeshListUnit = 38;
CONSTANT int kPlannedClumpUnit = 39;
CONSTANT int kGrassLayerUnit = 40;
CONSTANT int kClumpUnit = 41;
CONSTANT int kDepthGridUnit = 42;
CONSTANT int kSpanUnit = 43;
CONSTANT int kCardListUnit = 44;
CONSTANT int kChosenMeshUnit = 45;
CONSTANT int kMeshMarkUnit = 46;
CONSTANT int kTextureUnits = 47;

// Plain uniforms. Compute shaders have none: see arguments.h.
CONSTANT int kPartLocation = 0;
CONSTANT int kFirstInListLocation = 1;
CONSTANT int kCloseSectionsLocation = 2;  ///< It takes the next location too.

// Outputs of fragment shaders. On llvmpipe the first is kept for the alpha test, which takes no integers.
// Elsewhere there is no gap, since Zink fills one with a target of 1024 samples a side, and draws nothing
// beyond that.
#ifndef __cplusplus
#ifdef LLVMPIPE
CONSTANT int kIdentityOutput = 1;
#else
CONSTANT int kIdentityOutput = 0;
#endif
CONSTANT int kMeshDetailOutput = kIdentityOutput + 1;
#endif

// Images.
CONSTANT int kRadianceImage = 0;
CONSTANT int kCanopyImage = 1;
CONSTANT int kDetailImage = 2;
CONSTANT int kIdentityImage = 3;
CONSTANT int kDepthImage = 4;
CONSTANT int kErasedImage = 5;
CONSTANT int kImageUnits = 6;

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
