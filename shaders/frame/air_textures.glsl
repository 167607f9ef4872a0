// The atmosphere's tables, and the noise that clouds are made of.
#ifndef VERDURE_AIR_TEXTURES_GLSL
#define VERDURE_AIR_TEXTURES_GLSL

#include "shaders/bindings.h"

layout(binding = kInscatterUnit) uniform sampler3D inscatterTable;
layout(binding = kTransmittanceUnit) uniform sampler2D transmittanceTable;
layout(binding = kBillowUnit) uniform sampler3D billows;

#endif
