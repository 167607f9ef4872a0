// The part of a model that is being drawn.
#ifndef VERDURE_MESH_PART_GLSL
#define VERDURE_MESH_PART_GLSL

#include "shaders/bindings.h"

/// The offset's scale, the texture layer, 1 if only the front is drawn, and 1 if alpha-tested.
layout(location = kPartLocation) uniform vec4 part;

#endif
