// The kinds of land layer. Each expects a scene that has the data which it speaks of.
#pragma once

#include <memory>
#include "render/scene/land/class_field.hpp"
#include "render/terrain/land_layer.hpp"

namespace verdure {

using LayerPointer = std::shared_ptr<const LandLayer>;

/// The tree cover that the scene file states: even, from noise or from a raster.
LayerPointer statedCoverLayer(const Scene& scene);

/// What a class raster's legend says. A region's classes fade beyond the data, and a planet's have no edge.
LayerPointer classLayer();

/// What that layer reads.
std::vector<ClassTraits> classTraitsAt(const Scene& scene, std::span<const dvec2> points,
                                       double spacingMetres);

/// Chooses the community of each stand, in a scene whose trees are its regions'.
LayerPointer floraLayer(const Scene& scene);
/// Fits the cover of a built-in legend's classes to the region.
LayerPointer floraCoverLayer();
/// The region's dryness, and how thickly grass, flowers and shrubs grow on its open land.
LayerPointer openGroundLayer();
/// The classes that are fields or towns, and those that are wetland or mangrove.
LayerPointer settlementLayer();
LayerPointer marshLayer(const Scene& scene);

/// Woods like the user's own trees, all round them. It is null for a scene that needs none.
LayerPointer surroundingsLayer(const Scene& scene);

/// A planet's tree lines, and the ground of its cold lands.
LayerPointer climateLayer();

/// How well stands grow, from their age, their shelter and the tree line.
LayerPointer growthLayer();

/// Turns a planet's mean cover into woods and clearings.
LayerPointer planetWoodsLayer();

/// An orthophoto as the ground's colour.
LayerPointer photoLayer();

/// A painted map of grass and flowers. The second layer takes the trees off it.
LayerPointer grassMapLayer();
LayerPointer grassMapClearingLayer();

/// The user's own trees, stands and canopy heights.
LayerPointer inventoryLayer();

/// The user's own clumps, beyond which no grass grows.
LayerPointer clumpListLayer();

/// The edits of grass. Those of trees are in present_stands.hpp.
LayerPointer editLayer();
/// The roads and rivers of the scene's files and of its edits.
LayerPointer wayLayer();

/// The water of a region's classes, the seas and lakes of a planet's, and water that stands at one level.
LayerPointer lakeLayer();
LayerPointer planetWaterLayer();
LayerPointer waterLevelLayer(double levelMetres);

/// The beds and strands of all the water before it.
LayerPointer bedLayer();

/// Gathers open woodland into groves and gaps.
LayerPointer groveLayer();

/// Takes the trees off the land beyond the data, for a scene that has no scenery.
LayerPointer noSceneryLayer();

}  // namespace verdure
