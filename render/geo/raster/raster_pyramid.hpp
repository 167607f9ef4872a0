#pragma once

#include <compare>

#include "render/core/cache.hpp"
#include "render/geo/raster/raster_file.hpp"

namespace verdure {

/// A raster as cached blocks at every power-of-two scale, with no holes and no edges: voids and the
/// outside take the smoothest surface that meets the data (pull-push, Gortler et al. 1996).
/// Heights that were rounded lose their terraces.
class RasterPyramid {
public:
    static constexpr int kBlockCells = 128;
    static constexpr int kApronCells = 2;  ///< So that one block serves any bicubic sample.

    struct Key {
        int level, x, y;
        auto operator<=>(const Key&) const = default;
    };

    struct Block {
        Grid<float> values;
        Grid<float> positive;  ///< 1 where the file itself holds a value above zero, else 0.
        size_t bytes() const { return values.bytes() + positive.bytes(); }
    };

    RasterPyramid(const RasterFile& file, float meanValue);

    /// The level at which the whole raster is one cell.
    int topLevel() const { return topLevel_; }
    std::shared_ptr<const Block> block(Key key) const;

private:
    Block produce(Key key) const;
    Grid<float> withoutVoids(int level, ivec2 firstCell, const Grid<float>& raw) const;

    const RasterFile& file_;
    float meanValue_;
    int topLevel_;
    mutable Cache<Key, Block> blocks_{"raster_blocks"};
};

}  // namespace verdure
