// Tops are the highest cells in a window that widens with height (Popescu and Wynne 2004). Crowns grow
// downhill from them, as in a watershed.
#include "render/inventory/tree_tops.hpp"

#include <fmt/core.h>

#include <queue>

#include "render/core/error.hpp"
#include "render/core/grid_parts.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"
#include "render/geo/raster/cell_places.hpp"
#include "render/inventory/crown_fit.hpp"
#include "render/inventory/tree_index.hpp"

namespace verdure {
namespace {

constexpr int kBlockCells = 512;
constexpr double kFinestCellMetres = 0.3;
constexpr float kWidestCrownRadiusMetres = 12;
constexpr float kWidestWindowMetres = 4;

float windowRadiusMetres(float heightMetres) {
    return std::min(0.75F + 0.08F * heightMetres, kWidestWindowMetres);
}

float crownReachMetres(float heightMetres) {
    return std::min(1 + 0.3F * heightMetres, kWidestCrownRadiusMetres);
}

int searchLevel(const GroundRaster& canopy) {
    return canopy.levelFor(2 * kFinestCellMetres * 0.99);
}

ivec2 searchSize(const GroundRaster& canopy) {
    return ((canopy.file().size() - 1) >> searchLevel(canopy)) + 1;
}

struct Top {
    ivec2 cell;
    float heightMetres;
    int crownCells = 0;
};

/// One block, with enough around it that its crowns meet all their rivals.
class Block {
public:
    Block(const GroundRaster& canopy, ivec2 first)
        : canopy_(canopy),
          level_(searchLevel(canopy)),
          cellMetres_(static_cast<float>(std::ldexp(canopy.cellMetres(), level_))),
          apron_(static_cast<int>((2 * kWidestCrownRadiusMetres + kWidestWindowMetres) / cellMetres_) + 2),
          origin_(first - apron_),
          heights_(canopy.file().read(level_, origin_,
                                      glm::min(searchSize(canopy) - first, kBlockCells) + 2 * apron_)) {
        for (float& value : heights_.values()) {
            if (std::isnan(value)) value = 0;
        }
    }

    std::vector<ListedTree> trees(const GroundRaster* dem) const {
        std::vector<Top> tops = findTops();
        growCrowns(tops);
        std::vector<FittedCrown> crowns;
        crowns.reserve(tops.size());
        for (const Top& top : tops)
            crowns.push_back({top.cell, std::sqrt(static_cast<float>(top.crownCells) / kPiF) * cellMetres_});
        fitCrowns({heights_, groundFrom(dem), cellMetres_}, crowns);
        std::vector<ListedTree> trees;
        for (const FittedCrown& crown : crowns) {
            const ivec2 toEdge = glm::min(crown.top, heights_.size() - 1 - crown.top);
            if (std::min(toEdge.x, toEdge.y) >= apron_) trees.push_back(treeOf(crown));
        }
        return trees;
    }

private:
    Grid<float> groundFrom(const GroundRaster* dem) const {
        Grid<float> ground(heights_.size(), 0);
        if (dem == nullptr) return ground;
        const CellPlaces places(canopy_, level_, origin_, ground.size());
        ground.values() = dem->smooth(
            places.of(cellsWhere(ground.size(), [](int /*x*/, int /*y*/) { return true; })), cellMetres_);
        return ground;
    }

    /// Among equal cells, as whole metres give, the one with the highest neighbours wins.
    std::pair<float, uint32_t> tieBreak(ivec2 cell) const {
        float sum = 0;
        for (int y = -2; y <= 2; ++y) {
            for (int x = -2; x <= 2; ++x) sum += heights_.clamped(cell.x + x, cell.y + y);
        }
        return {sum, hashOf(0x709, origin_.x + cell.x, origin_.y + cell.y)};
    }

    bool isHighestWithin(ivec2 cell, float radiusCells) const {
        const float height = heights_.at(cell.x, cell.y);
        const auto reach = static_cast<int>(radiusCells);
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const float other = heights_.clamped(cell.x + x, cell.y + y);
                if (other < height || (x == 0 && y == 0) ||
                    static_cast<float>(x * x + y * y) > square(radiusCells))
                    continue;
                if (other > height || tieBreak(cell + ivec2(x, y)) > tieBreak(cell)) return false;
            }
        }
        return true;
    }

    std::vector<Top> findTops() const {
        constexpr float kNeighbours = 1.5F;  // Takes in the diagonal ones, and rules out most cells cheaply.
        std::vector<Top> tops;
        for (int y = 1; y + 1 < heights_.height(); ++y) {
            for (int x = 1; x + 1 < heights_.width(); ++x) {
                const float height = heights_.at(x, y);
                if (height >= kLowestTopMetres && isHighestWithin({x, y}, kNeighbours) &&
                    isHighestWithin({x, y}, windowRadiusMetres(height) / cellMetres_))
                    tops.push_back({{x, y}, height});
            }
        }
        return tops;
    }

    bool belongsTo(const Top& top, ivec2 cell) const {
        const bool inside = cell == glm::clamp(cell, ivec2(0), heights_.size() - 1);
        return inside && heights_.at(cell.x, cell.y) >= kCrownEdgeShare * top.heightMetres &&
               heights_.at(cell.x, cell.y) <= top.heightMetres &&
               glm::length(vec2(cell - top.cell)) * cellMetres_ <= crownReachMetres(top.heightMetres);
    }

    void growCrowns(std::vector<Top>& tops) const {
        // Height, then age so that level ground is shared evenly, x, y and the top.
        std::priority_queue<std::tuple<float, int, int, int, size_t>> front;
        Grid<uint8_t> taken(heights_.size(), 0);
        int age = 0;
        const auto take = [&](ivec2 cell, size_t top) {
            taken.at(cell.x, cell.y) = 1;
            ++tops[top].crownCells;
            front.emplace(heights_.at(cell.x, cell.y), --age, cell.x, cell.y, top);
        };
        for (size_t top = 0; top < tops.size(); ++top) take(tops[top].cell, top);
        while (!front.empty()) {
            const auto [height, order, x, y, top] = front.top();
            front.pop();
            for (const ivec2 cell : {ivec2(x + 1, y), {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
                if (belongsTo(tops[top], cell) && taken.at(cell.x, cell.y) == 0) take(cell, top);
            }
        }
    }

    ListedTree treeOf(const FittedCrown& crown) const {
        const dvec2 pixel = (dvec2(origin_ + crown.top) + 0.5) * std::ldexp(1.0, level_);
        ListedTree tree = treeAt(pixel);
        tree.at = canopy_.groundOf(pixel);
        tree.size = {heights_.at(crown.top.x, crown.top.y), 2 * crown.radiusMetres / std::sqrt(kCrownFill),
                     0};
        tree.detected = true;
        return tree;
    }

    const GroundRaster& canopy_;
    int level_;
    float cellMetres_;
    int apron_;
    ivec2 origin_;
    Grid<float> heights_;
};

}  // namespace

double searchedCells(const GroundRaster& canopy) {
    const dvec2 size = searchSize(canopy);
    return size.x * size.y;
}

std::vector<ListedTree> findTrees(const GroundRaster& canopy, const GroundRaster* dem) {
    const ivec2 size = searchSize(canopy);
    std::vector<ivec2> firsts;
    for (int y = 0; y < size.y; y += kBlockCells) {
        for (int x = 0; x < size.x; x += kBlockCells) firsts.emplace_back(x, y);
    }
    std::vector<ListedTree> trees;
    parallelInBatches(
        firsts, [&](ivec2 first) { return Block(canopy, first).trees(dem); },
        [&](ivec2 /*first*/, const std::vector<ListedTree>& found) {
            for (const ListedTree& tree : found)
                trees.emplace_back(tree).number = static_cast<uint32_t>(trees.size() + 1);
            if (trees.size() <= kMaxListedTrees) return;
            throw InputError(
                fmt::format("{}: it has more than the limit of {} trees; cut a smaller area from it",
                            canopy.file().path().string(), kMaxListedTrees));
        });
    return trees;
}

}  // namespace verdure
