// The fields that a PlantInstance packs into one word.
#ifndef VERDURE_INSTANCES_GLSL
#define VERDURE_INSTANCES_GLSL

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
