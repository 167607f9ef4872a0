// What the bits of a plant's `traits` mean, for C++ and GLSL alike. Any 32 random bits are valid traits.
//
// The lowest byte is how late the plant turns and sheds in autumn, and the next is its hue. Generated plants
// share both with their neighbours. Everything else about a plant's look comes from a hash of all the bits.
#ifndef VERDURE_TRAITS_H
#define VERDURE_TRAITS_H

#include "shaders/shared.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

/// A plant whose leaves have died has this in its second and third bytes, as random bits all but never do.
CONSTANT uint kWitheredMark = 0x00dead00U;
CONSTANT uint kWitheredMask = 0x00ffff00U;

FUNCTION bool isWithered(uint traits) {
    return (traits & kWitheredMask) == kWitheredMark;
}
FUNCTION float latenessOf(uint traits) {
    return float(traits & 255U) / 255.0F;
}
FUNCTION float hueOf(uint traits) {
    return float(traits >> 8U & 255U) / 255.0F;
}

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
