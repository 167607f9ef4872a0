// The uniform blocks.
#ifndef VERDURE_UNIFORMS_GLSL
#define VERDURE_UNIFORMS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

layout(std140, binding = kCameraBlock) uniform Camera {
    CameraBlock camera;
};
layout(std140, binding = kRasterBlock) uniform Raster {
    RasterBlock raster;
};
layout(std140, binding = kLightBlock) uniform Light {
    LightBlock frameLight;
};
layout(std140, binding = kLandBlock) uniform Land {
    LandBlock frameLand;
};
layout(std140, binding = kWindBlock) uniform Wind {
    WindBlock wind;
};
layout(std140, binding = kCloudBlock) uniform Clouds {
    CloudBlock clouds;
};
layout(std140, binding = kShadowBlock) uniform Shadows {
    ShadowBlock shadows;
};
layout(std140, binding = kRippleBlock) uniform Ripples {
    RippleBlock ripples;
};
layout(std140, binding = kMirrorBlock) uniform Mirror {
    MirrorBlock mirror;
};
layout(std140, binding = kFogBlock) uniform Fog {
    FogBlock fog;
};
layout(std140, binding = kGlobeBlock) uniform Globe {
    GlobeBlock globe;
};

// On a globe, each point has a light and a land of its own: see locality.glsl.
#ifdef GLOBE
LightBlock light = frameLight;
LandBlock land = frameLand;
#else
#define light frameLight
#define land frameLand
#endif

#endif
