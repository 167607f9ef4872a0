// The uniform blocks. This folder binds the frame's data and reads it, and lib/ works on what it is handed.
#ifndef VERDURE_UNIFORMS_GLSL
#define VERDURE_UNIFORMS_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/textures.glsl"

#define PLAIN_BLOCK(Type, name, unit)                    \
    layout(std140, binding = unit) uniform Bound##Type { \
        Type name;                                       \
    }

#if defined(LLVMPIPE)
// Inside any branch or loop, llvmpipe reads a uniform once for each lane, which is a tenth of shading. So
// each block is copied before `main`. The assignment, which never runs, keeps Mesa from undoing that copy.
#define BLOCK(Type, name, unit)                                \
    PLAIN_BLOCK(Type, bound##Type, unit);                      \
    Type copied(Type block) {                                  \
        Type unset;                                            \
        if (boundCameraBlock.samplesAcross < 0) block = unset; \
        return block;                                          \
    }                                                          \
    Type name = copied(bound##Type)
#define UNCOPIED_BLOCK PLAIN_BLOCK
#elif defined(LAVAPIPE)
// Mesa 22.3's lavapipe, on which Zink runs without a GPU, notes each uniform that a branch depends on. For
// any block but a shader's first two, it writes that note out of bounds, and the linker decides which those
// are. It passes over a read whose place is not constant, so every block is read through an index that is
// always 0.
#define BLOCK(Type, name, unit)              \
    PLAIN_BLOCK(Type, bound##Type[1], unit); \
    Type name = bound##Type[boundCameraBlock[0].roundIndex >> 31]
#define UNCOPIED_BLOCK BLOCK
#else
#define BLOCK PLAIN_BLOCK
#define UNCOPIED_BLOCK PLAIN_BLOCK
#endif

/// Declares a pass's own arguments.
#define ARGUMENTS(Type, name) UNCOPIED_BLOCK(Type, name, kArgumentBlock)

BLOCK(CameraBlock, camera, kCameraBlock);
BLOCK(RasterBlock, raster, kRasterBlock);
BLOCK(LightBlock, light, kLightBlock);
BLOCK(LandBlock, land, kLandBlock);
BLOCK(WindBlock, wind, kWindBlock);
BLOCK(CloudBlock, clouds, kCloudBlock);
BLOCK(ShadowBlock, shadows, kShadowBlock);
BLOCK(RippleBlock, ripples, kRippleBlock);
BLOCK(MirrorBlock, mirror, kMirrorBlock);
BLOCK(GroundBlock, materials, kGroundBlock);
BLOCK(GlobeBlock, globe, kGlobeBlock);
// A copy of this, with its long array, would cost more than it saved.
UNCOPIED_BLOCK(FogBlock, fog, kFogBlock);

#endif
