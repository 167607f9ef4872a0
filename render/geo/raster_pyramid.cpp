#include "render/geo/raster_pyramid.hpp"

#include <bit>

namespace verdure {
namespace {

/// Each pass reaches one cell further, so a margin as wide keeps neighbouring blocks equal.
constexpr int kRelaxations = 8;
constexpr int kMarginCells = RasterPyramid::kApronCells + kRelaxations;

std::vector<ivec2> voidsOf(const Grid<float>& cells) {
    std::vector<ivec2> voids;
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x) {
            if (std::isnan(cells.at(x, y))) voids.emplace_back(x, y);
        }
    }
    return voids;
}

/// One Jacobi pass of Laplace's equation over the voids.
void relax(Grid<float>& cells, const std::vector<ivec2>& voids) {
    const Grid<float> before = cells;
    for (const ivec2 v : voids) {
        cells.at(v.x, v.y) =
            (before.at(v.x, v.y) + before.clamped(v.x - 1, v.y) + before.clamped(v.x + 1, v.y) +
             before.clamped(v.x, v.y - 1) + before.clamped(v.x, v.y + 1)) /
            5;
    }
}

ivec2 firstCellWithMargin(RasterPyramid::Key key) {
    return ivec2(key.x, key.y) * RasterPyramid::kBlockCells - kMarginCells;
}

}  // namespace

RasterPyramid::RasterPyramid(const RasterFile& file, float meanValue, size_t budgetBytes)
    : file_(file),
      meanValue_(meanValue),
      topLevel_(
          static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(file.size().x, file.size().y))))),
      blocks_(budgetBytes) {}

std::shared_ptr<const RasterPyramid::Block> RasterPyramid::block(Key key) const {
    return blocks_.get(key, [&] { return produce(key); });
}

RasterPyramid::Block RasterPyramid::produce(Key key) const {
    const ivec2 size(kBlockCells + 2 * kApronCells);
    Block made{Grid<float>(size, meanValue_), Grid<float>(size, 0)};
    const Grid<float> raw =
        file_.read(key.level, firstCellWithMargin(key), ivec2(kBlockCells + 2 * kMarginCells));
    Grid<float> filled = raw;
    fillVoids(key, filled);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            made.values.at(x, y) = filled.at(x + kRelaxations, y + kRelaxations);
            made.positive.at(x, y) = raw.at(x + kRelaxations, y + kRelaxations) > 0 ? 1 : 0;
        }
    }
    return made;
}

void RasterPyramid::fillVoids(Key key, Grid<float>& cells) const {
    const std::vector<ivec2> voids = voidsOf(cells);
    if (key.level >= topLevel_) {
        for (const ivec2 v : voids) cells.at(v.x, v.y) = meanValue_;
        return;
    }
    std::map<Key, std::shared_ptr<const Block>> parents;
    for (const ivec2 v : voids) {
        const dvec2 inParent = (dvec2(firstCellWithMargin(key) + v) + 0.5) / 2.0 - 0.5;
        const ivec2 index(glm::floor(inParent / double{kBlockCells}));
        const Key parentKey{key.level + 1, index.x, index.y};
        std::shared_ptr<const Block>& parent = parents[parentKey];
        if (!parent) parent = block(parentKey);
        cells.at(v.x, v.y) = parent->values.bilinear(inParent - dvec2(index * kBlockCells - kApronCells));
    }
    for (int pass = 0; pass < kRelaxations && !voids.empty(); ++pass) relax(cells, voids);
}

}  // namespace verdure
