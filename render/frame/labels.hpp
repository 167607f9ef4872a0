// What lies at the centre of each pixel of a frame.
#pragma once

#include <array>
#include <string_view>

#include "render/core/grid.hpp"
#include "render/plants/plant.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// Users store these numbers, so none may ever change.
enum class PixelClass : uint8_t { Sky, Ground, Water, Grass, Trunk, Foliage, Undergrowth, Object };

constexpr std::array<std::string_view, 8> kClassNames{"sky",   "ground",  "water",       "grass",
                                                      "trunk", "foliage", "undergrowth", "object"};

struct SeenPlant {
    PlantLayer layer;
    Quad quad;
    uint32_t inTile;      ///< Its index in plantsInTileOrder.
    bool withOvertopped;  ///< Whether that tile held the overtopped trees, which changes the indices.
    uint32_t pixels = 0;
    Box2 box;       ///< From its first pixel to its last.
    Box2 trunkBox;  ///< The same for the pixels of its trunk.

    void add(ivec2 pixel, bool isTrunk) {
        ++pixels;
        box.add(pixel);
        if (isTrunk) trunkBox.add(pixel);
    }
};

/// A grid is empty unless the view asks for its layer. Depths, `plants` and `trunks` also go with
/// `instances`.
struct Labels {
    Grid<float> depthsMetres;  ///< Along the view axis; NaN for the sky.
    Grid<PixelClass> classes;
    Grid<uint32_t> instances;  ///< 0 for no single tree, else one more than an index into `plants`.
    Grid<vec3> normals;        ///< East, north and up; NaN for the sky.
    std::vector<SeenPlant> plants;
    Grid<uint8_t> trunks;  ///< 1 where an instance shows its trunk, and not a limb or a leaf.
    Grid<uint32_t> edits;  ///< The number of the edit whose opening or road shows, or 0.
    Grid<uint8_t> land;    ///< 1 where the pixel counts as land in the view's alteration.
};

}  // namespace verdure
