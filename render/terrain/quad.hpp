#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

#include "render/core/hash.hpp"
#include "render/core/math.hpp"
#include "render/geo/cube.hpp"

namespace verdure {

/// A square of the ground space. Every root has one size, so a level means one size everywhere.
struct Quad {
    static constexpr double kRootMetres = cube::kFaceUnits;
    static constexpr int kFinestTerrainLevel = 19;  ///< 16 m.

    int level = 0;
    int x = 0;
    int y = 0;

    static double sizeMetres(int level) { return kRootMetres / (1 << level); }
    static Quad containing(dvec2 ground, int level) {
        const ivec2 index(glm::floor((ground + kRootMetres / 2) / sizeMetres(level)));
        return {level, index.x, index.y};
    }

    double sizeMetres() const { return sizeMetres(level); }
    dvec2 origin() const { return dvec2(x, y) * sizeMetres() - kRootMetres / 2; }
    Box2 box() const { return {origin(), origin() + sizeMetres()}; }
    Quad child(int index) const { return {level + 1, 2 * x + (index & 1), 2 * y + (index >> 1)}; }
    Quad ancestor(int atLevel) const { return {atLevel, x >> (level - atLevel), y >> (level - atLevel)}; }

    auto operator<=>(const Quad&) const = default;
};

/// Names a tile's content, in caches and in GPU storage.
struct TileKey {
    uint64_t source = 0;  ///< A digest of all it is made from: the scene's revision, and a seed or a sun.
    Quad quad;
    int part = 0;

    auto operator<=>(const TileKey&) const = default;
};

}  // namespace verdure
