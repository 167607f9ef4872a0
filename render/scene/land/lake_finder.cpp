#include "render/scene/land/lake_finder.hpp"

#include <optional>
#include <span>

#include "render/core/grid_parts.hpp"
#include "render/core/statistics.hpp"

namespace verdure {
namespace {

constexpr float kNoLake = std::numeric_limits<float>::quiet_NaN();
/// How far a DEM may stray from a lake's level, and still be of that lake.
constexpr float kRoughnessMetres = 2;
/// A shore that is shorter than this is that of a bay, and not of a stream.
constexpr size_t kShortestStreamShoreCells = 6;

class LakeFinder {
public:
    explicit LakeFinder(const WaterGrid& water)
        : water_(water),
          parts_(water.wet.size()),
          levels_(water.wet.size(), kNoLake),
          marks_(water.wet.size(), 0) {}

    Grid<float> find() && {
        std::vector<GridCells> pending = parts_.partsOf(
            cellsWhere(levels_.size(), [&](int x, int y) { return water_.wet.at(x, y) != 0; }));
        while (!pending.empty()) {
            const GridCells body = std::move(pending.back());
            pending.pop_back();
            for (GridCells& part : settle(body)) pending.push_back(std::move(part));
        }
        return std::move(levels_);
    }

private:
    struct Level {
        float metres;
        float toleranceMetres;
    };

    /// Returns the parts of a body of water that may yet be lakes of their own.
    std::vector<GridCells> settle(const GridCells& body) {
        const std::optional<Level> level = levelOf(body);
        if (!level) {  // A river, whose wide reaches may be lakes.
            GridCells wide = body;
            std::erase_if(wide, [&](ivec2 cell) { return water_.onShore(cell); });
            return wide.size() < body.size() ? parts_.partsOf(wide) : std::vector<GridCells>();
        }
        fillCells(levels_, body, level->metres);
        GridCells strays = body;
        std::erase_if(strays, [&](ivec2 cell) { return isWithin(cell, *level); });
        std::vector<GridCells> parts = parts_.partsOf(strays);
        std::erase_if(parts, [&](const GridCells& part) { return !leadsAway(part, level->metres); });
        for (const GridCells& part : parts) fillCells(levels_, part, kNoLake);
        return parts;
    }

    /// Tells a stream that enters or leaves a lake from a fault of the DEM, a bed that it holds, or a bank
    /// that its wide cells carry into the lake.
    bool leadsAway(const GridCells& part, float levelMetres) {
        const GridCells shore = shoreOf(part);
        return shore.size() >= kShortestStreamShoreCells &&
               std::abs(heightOf(shore, 0.5) - levelMetres) > 1.5F * kRoughnessMetres &&
               reachesBeyond(part, static_cast<int>(1 + 2 * water_.blurCells));
    }

    /// Whether any of a part is more than so many cells, by water, from the rest of its body.
    bool reachesBeyond(const GridCells& part, int cells) {
        fillCells(marks_, part, 1);
        GridCells left = part;
        for (int ring = 0; ring < cells && !left.empty(); ++ring) {
            const auto reached = std::partition(left.begin(), left.end(), [&](ivec2 cell) {
                return std::ranges::none_of(kNeighbourSteps, [&](ivec2 step) {
                    const ivec2 next = cell + step;
                    return water_.wet.clamped(next.x, next.y) != 0 && marks_.clamped(next.x, next.y) == 0;
                });
            });
            for (const ivec2 cell : std::span(reached, left.end())) marks_.at(cell.x, cell.y) = 0;
            left.erase(reached, left.end());
        }
        fillCells(marks_, left, 0);
        return !left.empty();
    }

    /// A DEM may have a lake level already, or else only its shore. A compact body on a slope is a lake too.
    /// The cells of a coarse DEM are partly bank, so there the lower ones give the level.
    std::optional<Level> levelOf(const GridCells& body) const {
        constexpr float kFlatMetres = 0.3F;
        const float median = heightOf(body, 0.5);
        // Any stretch of a river is flat within one cell of a coarse DEM.
        const bool compact = isCompact(body);
        const bool spansCells = compact || static_cast<float>(body.size()) >= square(water_.blurCells);
        if (spansCells && shareWithin(body, {median, kFlatMetres}) > 0.5F)
            return Level{median, kRoughnessMetres};
        GridCells shore = shoreOf(body);
        if (shore.empty()) shore = body;
        const Level level{heightOf(shore, 0.5),
                          compact ? std::max(0.4F * water_.cellMetres, kRoughnessMetres) : kRoughnessMetres};
        if (shareWithin(shore, level) > 0.7F) return level;
        if (water_.blurCells == 1) return std::nullopt;
        const float low = heightOf(body, 0.2);
        return compact ? std::optional(Level{low, kRoughnessMetres}) : std::nullopt;
    }

    static bool isCompact(const GridCells& body) {
        Box2 box;
        for (const ivec2 cell : body) box.add(cell);
        return static_cast<double>(body.size()) > 0.3 * square(std::max(box.size().x, box.size().y) + 1);
    }

    GridCells shoreOf(GridCells cells) const {
        std::erase_if(cells, [&](ivec2 cell) { return !water_.onShore(cell); });
        return cells;
    }

    float heightOf(const GridCells& cells, double quantile) const {
        return quantileOf(valuesAt(water_.heights, cells), quantile);
    }

    bool isWithin(ivec2 cell, Level level) const {
        return std::abs(water_.heights.at(cell.x, cell.y) - level.metres) <= level.toleranceMetres;
    }

    float shareWithin(const GridCells& cells, Level level) const {
        const auto count = std::ranges::count_if(cells, [&](ivec2 cell) { return isWithin(cell, level); });
        return static_cast<float>(count) / static_cast<float>(cells.size());
    }

    const WaterGrid& water_;
    PartFinder parts_;
    Grid<float> levels_;
    Grid<uint8_t> marks_;
};

}  // namespace

bool WaterGrid::onShore(ivec2 cell) const {
    return std::ranges::any_of(
        kNeighbourSteps, [&](ivec2 step) { return wet.clamped(cell.x + step.x, cell.y + step.y) == 0; });
}

Grid<float> findLakes(const WaterGrid& water) {
    return LakeFinder(water).find();
}

}  // namespace verdure
