// What a scene's inventory does to its cover and its stands. Only for scenes that have one.
#pragma once

#include "render/terrain/cover_field.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {

/// Sets the cover of generated trees under canopy heights and in mapped stands, and clears it where single
/// trees are known.
void heedInventory(const Scene& scene, const Sites& sites, std::span<float> cover);

/// Adds the crowns of the single trees to a lattice's cover.
void addListedCover(const Scene& scene, const GroundLattice& ground, Grid<float>& cover);

/// Gives stands the heights and species that the inventory has for them, and adds the single trees' cover.
void fitStandsToInventory(const Scene& scene, const GroundLattice& ground, StandLattice& stands);

}  // namespace verdure
