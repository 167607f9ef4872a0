// Fits round crowns to a canopy that was measured, whose crowns are lopsided and run into each other.
#pragma once

#include "render/core/grid.hpp"

namespace verdure {

/// A crown ends where the canopy falls below this share of its top.
constexpr float kCrownEdgeShare = 0.35F;
constexpr float kLowestTopMetres = 2;

struct MeasuredCanopy {
    Grid<float> heights;  ///< Above the ground under each cell.
    Grid<float> ground;
    float cellMetres;

    float altitudeAt(ivec2 cell) const { return heights.at(cell.x, cell.y) + ground.at(cell.x, cell.y); }
};

struct FittedCrown {
    ivec2 top;
    float radiusMetres;  ///< Of a disc that has its area.
};

/// Moves each top to where its stem stands, and narrows the crowns that would hang over a gap. Then it adds
/// crowns wherever the canopy stands well above them all: in a closed wood, many trees have no top of their
/// own.
void fitCrowns(const MeasuredCanopy& canopy, std::vector<FittedCrown>& crowns);

}  // namespace verdure
