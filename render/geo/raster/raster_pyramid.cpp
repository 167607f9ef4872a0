#include "render/geo/raster/raster_pyramid.hpp"

#include <bit>

#include "render/geo/raster/terraces.hpp"

namespace verdure {
namespace {

/// Each pass reaches one cell further, so a margin as wide keeps neighbouring blocks equal.
constexpr int kRelaxations = 8;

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

bool isAllVoid(const Grid<float>& cells) {
    return std::ranges::all_of(cells.values(), [](float value) { return std::isnan(value); });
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
    const int reach = file_.roundingStep() > 0 ? terraceReachCells(key.level) : 0;
    int margin = kRelaxations + reach;
    const auto firstCell = [&] { return ivec2(key.x, key.y) * kBlockCells - kApronCells - margin; };
    Grid<float> raw = file_.read(key.level, firstCell(), size + 2 * margin);
    const bool terraced = reach > 0 && !isAllVoid(raw);
    if (reach > 0 && !terraced) {  // Most blocks lie beyond the data, and need no wide margin.
        margin = kRelaxations;
        raw = Grid<float>(size + 2 * margin, raw.at(0, 0));
    }
    Grid<float> filled = raw;
    fillVoids(key.level, firstCell(), filled);
    const Grid<float> smooth = terraced ? withoutTerraces(filled, file_.roundingStep(), key.level) : filled;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const float own = raw.at(x + margin, y + margin);
            made.values.at(x, y) = (std::isnan(own) ? filled : smooth).at(x + margin, y + margin);
            made.positive.at(x, y) = own > 0 ? 1 : 0;
        }
    }
    return made;
}

void RasterPyramid::fillVoids(int level, ivec2 firstCell, Grid<float>& cells) const {
    const std::vector<ivec2> voids = voidsOf(cells);
    if (level >= topLevel_) {
        for (const ivec2 v : voids) cells.at(v.x, v.y) = meanValue_;
        return;
    }
    std::map<Key, std::shared_ptr<const Block>> parents;
    for (const ivec2 v : voids) {
        const dvec2 inParent = (dvec2(firstCell + v) + 0.5) / 2.0 - 0.5;
        const ivec2 index(glm::floor(inParent / double{kBlockCells}));
        const Key parentKey{level + 1, index.x, index.y};
        std::shared_ptr<const Block>& parent = parents[parentKey];
        if (!parent) parent = block(parentKey);
        cells.at(v.x, v.y) = parent->values.bilinear(inParent - dvec2(index * kBlockCells - kApronCells));
    }
    for (int pass = 0; pass < kRelaxations && !voids.empty(); ++pass) relax(cells, voids);
}

}  // namespace verdure
