// What a picture would show of a tree if nothing stood before it. Drawing each tree alone would take a render
// for each, so the patches of its baked views are held against the picture's depths instead.
#pragma once

#include "render/output/shot.hpp"

namespace verdure {

struct Unhidden {
    double visibleFraction;
    Box2 box;  ///< From its first pixel to its last. It holds all that does show.
};

/// `index` is among the plants of the shot's labels. Only what lies within the picture counts. The view must
/// be no panorama.
Unhidden unhiddenOf(const Shot& shot, size_t index, const Plant& plant);

}  // namespace verdure
