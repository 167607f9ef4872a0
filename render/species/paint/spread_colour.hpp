#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// Gives hidden texels the colour of the nearest shown ones, so that filtering makes no fringe (pull-push,
/// from Gortler et al. 1996). `weighted` is a square, a power of two wide, of colours times their weight
/// `a`, which is 0 where hidden.
template <typename Weighted>
void spreadColour(Grid<Weighted>& weighted) {
    if (weighted.width() == 1) return;
    Grid<Weighted> coarse(weighted.size() / 2);
    for (int y = 0; y < weighted.height(); ++y) {
        for (int x = 0; x < weighted.width(); ++x) coarse.at(x / 2, y / 2) += weighted.at(x, y);
    }
    spreadColour(coarse);
    for (int y = 0; y < weighted.height(); ++y) {
        for (int x = 0; x < weighted.width(); ++x) {
            if (weighted.at(x, y).a == 0) weighted.at(x, y) = coarse.at(x / 2, y / 2);
        }
    }
}

}  // namespace verdure
