// The lists of cards to plot: see card_plot.h.
#ifndef VERDURE_CARD_LISTS_GLSL
#define VERDURE_CARD_LISTS_GLSL

#include "shaders/card_plot.h"

layout(std430, binding = kListBuffer) buffer CardLists {
    uint listLengths[kPlotLists];
    uint listEntries[];  ///< The lists take turns, so that none needs to know how long the others may be.
};

uint placeInLists(uint list, uint index) {
    return index * uint(kPlotLists) + list;
}

#endif
