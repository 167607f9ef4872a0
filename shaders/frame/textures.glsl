// The textures that many passes read. Any other is declared where it is read, because NVIDIA's compiler
// refuses a stage that declares more than 32, even if it reads only one of them.
#ifndef VERDURE_TEXTURES_GLSL
#define VERDURE_TEXTURES_GLSL

#include "shaders/bindings.h"

layout(binding = kHeightUnit) uniform sampler2DArray heightTiles;
layout(binding = kStandUnit) uniform sampler2DArray standTiles;
layout(binding = kSkyTileUnit) uniform sampler2DArray skyTiles;
layout(binding = kCascadeUnit) uniform sampler2DArray cascadeMaps;
layout(binding = kGrainUnit) uniform sampler2DArray grains;
layout(binding = kContactUnit) uniform sampler2DArray contactTiles;
layout(binding = kIdentityUnit) uniform usampler2D identities;
layout(binding = kDetailUnit) uniform usampler2D details;
layout(binding = kDepthUnit) uniform sampler2D depths;
layout(binding = kSunHeightUnit) uniform sampler2DArray bySunHeight;

#endif
