// How cards are shared among the threads that plot them, for C++ and GLSL alike.
#ifndef VERDURE_CARD_PLOT_H
#define VERDURE_CARD_PLOT_H

#include "shaders/bindings.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

/// Cards are listed by how many samples they may cover, and the larger ones get more threads each. Every list
/// is plotted by the same number of threads, which must be a multiple of the most that one card gets.
CONSTANT int kPlotLists = 4;
CONSTANT ivec3 kMostSamplesInList = ivec3(16, 128, 4096);
CONSTANT uvec4 kThreadsForCard = uvec4(1U, 4U, 32U, 1024U);
CONSTANT int kPlotGroupThreads = 64;
CONSTANT int kPlotThreads = 1 << 19;

/// An entry of a list is an instance, with this bit for a splat.
CONSTANT uint kListedAsSplat = 1U << 31;

/// The target holds the bits of a depth for each sample, row by row. For the camera, as many owners follow.
struct CardPlotArguments {
    ivec2 targetSize;
    int borderSamples;  ///< From the target's corner to the viewport's.
    uint plotsOwners;   ///< 0 to plot depths. 1 to name the card that has won each sample.
    uint clampsDepth;   ///< 1 to keep what is nearer than the range of depths, at a depth of 1.
    uint unused;
    vec2 unused2;
};

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
