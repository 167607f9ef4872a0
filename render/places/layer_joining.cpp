#include "render/places/layer_joining.hpp"

#include "render/core/grid_parts.hpp"

namespace verdure {
namespace {

/// It is 0 at the edge of a grid, and rises smoothly to 1 at `rimCells` inside it.
float insideShare(ivec2 size, dvec2 cell, double rimCells) {
    const dvec2 inside = glm::min(cell, dvec2(size - 1) - cell);
    return static_cast<float>(glm::smoothstep(0.0, rimCells, std::min(inside.x, inside.y)));
}

void fadeInto(LonLatRaster& fine, const LonLatRaster& wide) {
    constexpr double kRimCells = 24;
    const Grid<float> coarse = heightsOnGridOf(fine, wide);
    for (int y = 0; y < coarse.height(); ++y) {
        for (int x = 0; x < coarse.width(); ++x) {
            float& metres = fine.cells.at(x, y);
            const float beneath = coarse.at(x, y);
            metres = std::isnan(metres)
                         ? beneath
                         : std::lerp(beneath, metres, insideShare(coarse.size(), {x, y}, kRimCells));
        }
    }
}

void floodOuterVoids(Grid<float>& heights) {
    const ivec2 size = heights.size();
    const GridCells voids = cellsWhere(size, [&](int x, int y) { return std::isnan(heights.at(x, y)); });
    for (const GridCells& part : PartFinder(size).partsOf(voids)) {
        if (std::ranges::any_of(part, [&](ivec2 cell) { return isOnBorder(cell, size); }))
            fillCells(heights, part, 0);
    }
}

/// Voids count as open ground.
float meanAround(const Grid<float>& canopy, ivec2 cell, int reachCells) {
    float sum = 0;
    for (int y = cell.y - reachCells; y <= cell.y + reachCells; ++y) {
        for (int x = cell.x - reachCells; x <= cell.x + reachCells; ++x) {
            if (const float metres = canopy.clamped(x, y); !std::isnan(metres)) sum += metres;
        }
    }
    return sum / static_cast<float>(square(2 * reachCells + 1));
}

/// Reads the finest level that reaches the point.
float heightAt(const NestedRasters& elevation, dvec2 lonLat) {
    const auto level = std::find_if(elevation.begin(), elevation.end() - 1, [&](const LonLatRaster& raster) {
        return raster.bounds.contains(lonLat);
    });
    const ivec2 cell(level->cellOf(lonLat) + 0.5);
    return level->cells.clamped(cell.x, cell.y);
}

}  // namespace

void joinHeights(NestedRasters& elevation) {
    floodOuterVoids(elevation.back().cells);
    fillVoids(elevation.back());
    for (size_t level = elevation.size() - 1; level > 0; --level)
        fadeInto(elevation[level - 1], elevation[level]);
}

void lowerUnderCanopy(LonLatRaster& elevation, const LonLatRaster& canopy, double share) {
    constexpr double kRimCells = 30;
    // A surface model blurs the edge of a wood over about two of its own cells.
    const auto reachCells = static_cast<int>(0.75 * elevation.cellDegrees().y / canopy.cellDegrees().y);
    for (int y = 0; y < elevation.cells.height(); ++y) {
        for (int x = 0; x < elevation.cells.width(); ++x) {
            const dvec2 cell = canopy.cellOf(elevation.centreOf(x, y));
            const float weight =
                static_cast<float>(share) * insideShare(canopy.cells.size(), cell, kRimCells);
            if (weight == 0) continue;
            float& metres = elevation.cells.at(x, y);
            // Mangroves and the woods of a coast must not sink under the sea.
            metres = std::max(metres - weight * meanAround(canopy.cells, ivec2(cell + 0.5), reachCells),
                              std::min(metres, 0.0F));
        }
    }
}

void classifySea(NestedRasters& landCover, const NestedRasters& elevation, int seaClass) {
    constexpr float kHighestSeaMetres = 0.5F;
    for (LonLatRaster& level : landCover) {
        for (int y = 0; y < level.cells.height(); ++y) {
            for (int x = 0; x < level.cells.width(); ++x) {
                float& code = level.cells.at(x, y);
                if (std::isnan(code) && heightAt(elevation, level.centreOf(x, y)) <= kHighestSeaMetres)
                    code = static_cast<float>(seaClass);
            }
        }
    }
}

}  // namespace verdure
