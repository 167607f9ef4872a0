// The uniform blocks. This folder binds the frame's data and reads it, and lib/ works on what it is handed.
#ifndef VERDURE_UNIFORMS_GLSL
#define VERDURE_UNIFORMS_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/textures.glsl"

#ifdef LLVMPIPE
// Inside any branch or loop, llvmpipe reads a uniform once for each lane, which is a tenth of shading. So
// each block is copied before `main`. The assignment, which never runs, keeps Mesa from undoing that copy.
#define BLOCK(Type, name, unit)                                \
    layout(std140, binding = unit) uniform Bound##Type {       \
        Type bound##Type;                                      \
    };                                                         \
    Type copied(Type block) {                                  \
        Type unset;                                            \
        if (boundCameraBlock.samplesAcross < 0) block = unset; \
        return block;                                          \
    }                                                          \
    Type name = copied(bound##Type)
#else
#define BLOCK(Type, name, unit)                          \
    layout(std140, binding = unit) uniform Bound##Type { \
        Type name;                                       \
    }
#endif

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
#undef BLOCK

// A copy of these, with their long arrays, would cost more than it saved.
layout(std140, binding = kFogBlock) uniform Fog {
    FogBlock fog;
};
layout(std140, binding = kGlobeBlock) uniform Globe {
    GlobeBlock globe;
};

#endif
