// The frame's plants.
#ifndef VERDURE_INSTANCES_GLSL
#define VERDURE_INSTANCES_GLSL

#include "shaders/lib/records.glsl"
#include "shaders/lib/uniforms.glsl"

uint modelOf(uint modelAndFlags) {
    return modelAndFlags & 65535u;
}

uint flagsOf(uint modelAndFlags) {
    return modelAndFlags >> 16 & 255u;
}

float chanceOf(uint modelAndFlags) {
    return (float(modelAndFlags >> 24) + 0.5) / 256.0;
}

#endif
