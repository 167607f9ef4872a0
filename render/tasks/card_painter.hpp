#pragma once

#include <variant>

#include "render/tasks/card_drawer.hpp"
#include "render/tasks/card_plotter.hpp"
#include "render/tasks/drawing_policy.hpp"

namespace verdure {

/// Only the one that is used is made, so that the other's programs are never compiled.
using CardPainter = std::variant<CardDrawer, CardPlotter>;

inline CardPainter cardPainterFor(const DrawingPolicy& policy, gl::Programs& programs, Viewer viewer) {
    if (policy.prefersCompute) return CardPlotter(programs, viewer);
    return CardDrawer(programs, viewer);
}

}  // namespace verdure
