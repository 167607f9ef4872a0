#include "render/geo/raster/raster_pyramid.hpp"

#include <bit>

#include "render/core/cell_memo.hpp"
#include "render/core/lanes.hpp"
#include "render/geo/raster/terraces.hpp"

namespace verdure {
namespace {

/// Each sweep reaches one cell further, so a margin as wide keeps neighbouring blocks equal.
constexpr int kRelaxations = 8;

/// Jacobi sweeps of Laplace's equation over the cells that are void in `raw`. The outermost cells stay as
/// they are, since they lie in the margin.
VERDURE_WIDEST_VECTORS void relax(Grid<float>& cells, const Grid<float>& raw) {
    const int width = cells.width();
    Grid<float> before = cells;
    for (int sweep = 0; sweep < kRelaxations; ++sweep) {
        std::swap(before, cells);
        for (int y = 1; y < cells.height() - 1; ++y) {
            const float* own = &raw.at(0, y);
            const float* old = &before.at(0, y);
            float* row = &cells.at(0, y);
            for (int x = 1; x < width - 1; ++x) {
                const float mean = (old[x] + old[x - 1] + old[x + 1] + old[x - width] + old[x + width]) / 5;
                row[x] = std::isnan(own[x]) ? mean : own[x];
            }
        }
    }
}

bool isVoid(float value) {
    return std::isnan(value);
}

}  // namespace

RasterPyramid::RasterPyramid(const RasterFile& file, float meanValue)
    : file_(file),
      meanValue_(meanValue),
      topLevel_(
          static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(file.size().x, file.size().y))))) {}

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
    const bool terraced = reach > 0 && !std::ranges::all_of(raw.values(), isVoid);
    if (reach > 0 && !terraced) {  // Most blocks lie beyond the data, and need no wide margin.
        margin = kRelaxations;
        raw = Grid<float>(size + 2 * margin, raw.at(0, 0));
    }
    const Grid<float> filled = withoutVoids(key.level, firstCell(), raw);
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

Grid<float> RasterPyramid::withoutVoids(int level, ivec2 firstCell, const Grid<float>& raw) const {
    Grid<float> cells = raw;
    if (level >= topLevel_) std::ranges::replace_if(cells.values(), isVoid, meanValue_);
    if (std::ranges::none_of(cells.values(), isVoid)) return cells;

    CellMemo<std::shared_ptr<const Block>> parents;
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x) {
            if (!isVoid(raw.at(x, y))) continue;
            // A cell's centre lies a quarter of a parent's cell from that cell's centre.
            const ivec2 quarters = 2 * (firstCell + ivec2(x, y)) - 1;
            const ivec2 index = quarters >> std::countr_zero(4U * kBlockCells);
            const Block& parent = *parents.get(index, [&] { return block({level + 1, index.x, index.y}); });
            cells.at(x, y) =
                parent.values.bilinearInside(vec2(quarters - 4 * (index * kBlockCells - kApronCells)) / 4.0F);
        }
    }
    relax(cells, raw);
    return cells;
}

}  // namespace verdure
