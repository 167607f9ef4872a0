// What a planet has below the resolution of its data: relief, woods and clearings, and belts of species.
#pragma once

#include "render/core/image.hpp"
#include "render/scene/land/planet.hpp"
#include "render/scene/land/shore_field.hpp"
#include "render/terrain/cover_field.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {

Region regionAt(const Scene& scene, dvec2 point);
std::vector<Region> regionsAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

/// The cells of a lattice that is fine enough to follow a raster and its wandering edges. Being a power of
/// two, it fits the faces.
double planetLatticeUnits(const GroundRaster& raster);

/// As ShoreField::shoresAt, but only the shore's own neighbourhood pays for its finest bays.
std::vector<Shore> planetShores(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

/// The elevation's heights with made-up relief, before water is laid over them.
std::vector<float> planetHeights(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

/// Turns a mean cover into woods and clearings that keep it, below the tree line and off cliffs.
void gatherIntoWoods(const Scene& scene, const Sites& sites, std::span<float> cover);
/// What that would add to the cover's variance, but for the spacing.
float unresolvedVarianceOfWoods(float cover, double spacingMetres);

/// Moves a stand's blend towards the tropical or the conifer mix. `width` is that of its classes' range:
/// how much they leave open.
float blendInClimate(const Region& region, float heightMetres, float blend, float width);

/// Desert, tundra and summits share their classes, but the last two are turf and stones, not sand.
void chill(const Region& region, Land& land);

/// See TerrainTile::climate.
Image climateOver(const Scene& scene, std::span<const dvec2> points, ivec2 size, double spacingMetres);

}  // namespace verdure
