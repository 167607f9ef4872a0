// The textures that hold the baked views of the plants' models.
#ifndef VERDURE_BAKED_VIEWS_GLSL
#define VERDURE_BAKED_VIEWS_GLSL

#include "shaders/bindings.h"

layout(binding = kAtlasAlbedoUnit) uniform sampler2DArray atlasAlbedo;
layout(binding = kAtlasNormalUnit) uniform sampler2DArray atlasNormal;
layout(binding = kAtlasOpennessUnit) uniform sampler2DArray atlasOpenness;

#endif
