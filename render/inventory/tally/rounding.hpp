// A tally counts fractions of trees, and a plot holds whole ones.
#pragma once

#include <span>

#include "render/core/math.hpp"

namespace verdure {

/// A number of trees, and their basal area in square metres.
using Stocking = dvec2;

/// A count that lies between two whole numbers.
struct Rounding {
    double fraction = 0;
    double basalSquareMetres = 0;  ///< What rounding up adds.
    bool up = false;
    bool settled = false;  ///< `up` must stay as it is.
};

/// Rounds each count up or down, so that both the number of trees and their basal area come close to what is
/// `wanted`. `roundedDown` is what there would be if all were rounded down. The result is what there is.
Stocking roundTogether(std::span<Rounding> counts, Stocking roundedDown, Stocking wanted);

/// The larger of the two errors, as a share of what is wanted.
double errorOf(Stocking stocking, Stocking wanted);

}  // namespace verdure
