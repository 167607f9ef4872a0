#include "render/scene/land/void_water.hpp"

#include "render/core/grid_parts.hpp"
#include "render/core/statistics.hpp"
#include "render/geo/raster/cell_places.hpp"
#include "render/scene/land/land_cover.hpp"

namespace verdure {
namespace {

constexpr float kDry = std::numeric_limits<float>::quiet_NaN();

/// Works on the cells of the DEM's summary.
class FloodFinder {
public:
    explicit FloodFinder(const Scene& scene)
        : scene_(scene),
          summary_(scene.elevation->summary()),
          heights_(summary_.cells()),
          cellMetres_(std::ldexp(scene.elevation->cellMetres(), summary_.level())),
          seaMetres_(static_cast<float>(scene.file.waterLevelMetres.value_or(0))),
          coastMetres_(static_cast<float>(5 + 0.25 * cellMetres_)),
          wetness_(heights_.size(), Wetness::Unclassed),
          levels_(heights_.size(), kDry) {}

    std::optional<Flood> find() && {
        GridCells voids =
            cellsWhere(heights_.size(), [&](int x, int y) { return std::isnan(heights_.at(x, y)); });
        if (scene_.landCover) classify(voids);
        std::erase_if(voids, [&](ivec2 cell) { return is(cell, Wetness::Land); });
        for (const GridCells& part : PartFinder(heights_.size()).partsOf(voids)) weigh(part);
        if (!unclassedSea_.empty()) keepLandBorders();
        if (unclassedSea_.empty() && levelMeansVoids()) unclassedSea_ = underCliffs_;
        fillCells(levels_, unclassedSea_, seaMetres_);
        std::erase_if(voids, [&](ivec2 cell) { return std::isnan(levels_.at(cell.x, cell.y)); });
        if (voids.empty()) return std::nullopt;
        // A cell on the coast is partly void too.
        for (const ivec2 cell : voids) {
            visitNeighbours(cell, levels_.size(),
                            [&](ivec2 next) { levels_.at(next.x, next.y) = levels_.at(cell.x, cell.y); });
        }
        return Flood{{summary_.level(), std::move(levels_)},
                     shareOf(voids.size()),
                     20 * unclassedSea_.size() > voids.size()};
    }

private:
    bool is(ivec2 cell, Wetness wetness) const { return wetness_.at(cell.x, cell.y) == wetness; }
    float shareOf(size_t cells) const {
        return static_cast<float>(cells) / static_cast<float>(heights_.values().size());
    }
    /// A water level that is under all the land can only be meant for the voids.
    bool levelMeansVoids() const { return scene_.file.waterLevelMetres && seaMetres_ <= summary_.low; }

    void classify(const GridCells& cells) {
        const CellPlaces places(*scene_.elevation, summary_.level(), ivec2(0), heights_.size());
        const std::vector<dvec2> pixels = scene_.classes->pixelsOf(places.of(cells), cellMetres_);
        for (size_t index = 0; index < cells.size(); ++index)
            wetness_.at(cells[index].x, cells[index].y) = scene_.landCover->census.wetnessAt(pixels[index]);
    }

    /// The cells with data beside some voids. A cell comes once for each void that it touches.
    GridCells rimOf(const GridCells& voids) const {
        GridCells rim;
        for (const ivec2 cell : voids) {
            visitNeighbours(cell, heights_.size(), [&](ivec2 next) {
                if (!std::isnan(heights_.at(next.x, next.y))) rim.push_back(next);
            });
        }
        return rim;
    }

    /// The land comes down to the sea there. A lowland that was clipped is as low inside as at its edge.
    bool isCoast(const std::vector<float>& rimMetres) const {
        const float rise = quantileOf(rimMetres, 0.25) - seaMetres_;
        return !rimMetres.empty() && std::abs(rise) <= coastMetres_ &&
               std::abs(rise) < 0.25F * (summary_.mean - seaMetres_);
    }

    void weigh(const GridCells& part) {
        constexpr float kSmallestShare = 0.005F;
        GridCells wet, unclassed;
        for (const ivec2 cell : part) (is(cell, Wetness::Unclassed) ? unclassed : wet).push_back(cell);
        if (!wet.empty() && floodClassed(wet)) {
            unclassedSea_.insert(unclassedSea_.end(), unclassed.begin(), unclassed.end());
            return;
        }
        const bool open =
            std::ranges::any_of(unclassed, [&](ivec2 cell) { return isOnBorder(cell, heights_.size()); });
        if (!open || shareOf(unclassed.size()) < kSmallestShare) return;
        GridCells& kind = isCoast(valuesAt(heights_, rimOf(part))) ? unclassedSea_ : underCliffs_;
        kind.insert(kind.end(), unclassed.begin(), unclassed.end());
    }

    /// Floods voids that the classes call water, and returns whether they are sea. The ground closes well
    /// enough over a small lake, but would rise and sink over a large one.
    bool floodClassed(const GridCells& wet) {
        constexpr float kSmallestLakeShare = 0.02F;
        const std::vector<float> rim = valuesAt(heights_, rimOf(wet));
        const float shoreMetres = quantileOf(rim, 0.1);
        const auto namedSea = std::ranges::count(valuesAt(wetness_, wet), Wetness::Sea);
        const bool large = shareOf(wet.size()) >= kSmallestLakeShare && !rim.empty();
        const bool sea = 2 * namedSea > std::ssize(wet) ||
                         (large && (levelMeansVoids() || std::abs(shoreMetres - seaMetres_) <= coastMetres_));
        if (sea || large) fillCells(levels_, wet, sea ? seaMetres_ : shoreMetres);
        return sea;
    }

    /// Beyond a long stretch of high edge the data were clipped, and the land goes on. A short one is a
    /// cliff.
    void keepLandBorders() {
        constexpr float kLongestCliffShare = 0.1F;
        const auto longestCliff =
            kLongestCliffShare * static_cast<float>(std::max(heights_.width(), heights_.height()));
        GridCells shore =
            cellsWhere(levels_.size(), [&](int x, int y) { return !std::isnan(levels_.at(x, y)); });
        GridCells border;
        for (const ivec2 cell : rimOf(unclassedSea_))
            (heights_.at(cell.x, cell.y) <= seaMetres_ + 2 * coastMetres_ ? shore : border).push_back(cell);
        const Grid<float> toShore = distancesTo(shore, heights_.size());
        std::erase_if(border, [&](ivec2 cell) { return toShore.at(cell.x, cell.y) < longestCliff; });
        const Grid<float> toBorder = distancesTo(border, heights_.size());
        std::erase_if(unclassedSea_,
                      [&](ivec2 cell) { return toBorder.at(cell.x, cell.y) < toShore.at(cell.x, cell.y); });
    }

    const Scene& scene_;
    const RasterSummary& summary_;
    const Grid<float>& heights_;
    double cellMetres_;
    float seaMetres_;
    float coastMetres_;  ///< How high the last cell of a coast may be, since it reaches some way inland.
    Grid<Wetness> wetness_;
    Grid<float> levels_;
    GridCells unclassedSea_;
    GridCells underCliffs_;  ///< Open voids that no land comes down to.
};

}  // namespace

std::optional<Flood> findFlood(const Scene& scene) {
    if (!scene.file.openSea || !scene.elevation || scene.elevation->summary().voidShare == 0)
        return std::nullopt;
    return FloodFinder(scene).find();
}

}  // namespace verdure
