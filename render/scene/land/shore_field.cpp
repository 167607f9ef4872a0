#include "render/scene/land/shore_field.hpp"

#include "render/core/distance_transform.hpp"
#include "render/scene/land/class_blocks.hpp"

namespace verdure {
namespace {

constexpr double kReachMetres = 130;
/// How much nearer the shore can be at a point than at its cell's centre, with wandering and the spline.
constexpr int kSlackCells = 3;
/// The spline alone would pinch off a diagonal stream, and leave a pond of one cell dry.
constexpr float kSwellCells = 0.08F;

/// From each cell's centre to the water if `side` is 1, or to the land if it is 0.
Grid<float> cellsTo(const Grid<float>& waterShares, float side, float farthest) {
    Grid<float> distance = waterShares;
    for (float& value : distance.values()) {
        const float other = std::abs(side - value);
        value = other < 1 ? other - 0.5F : farthest;
    }
    spreadDistances(distance);
    return distance;
}

}  // namespace

ShoreField::ShoreField(const GroundRaster& raster, WaterShares shares, const EdgeStyle& edges)
    : raster_(raster), shares_(std::move(shares)), edges_(edges) {}

int ShoreField::reachCells(int level) const {
    return static_cast<int>(
        std::clamp(std::ceil(kReachMetres / std::ldexp(raster_.cellMetres(), level)), 3.0, 64.0));
}

Grid<float> ShoreField::produce(RasterPyramid::Key key) const {
    const int margin = reachCells(key.level) + kSlackCells;
    const Grid<float> shares = shares_(key, margin + kClassApronCells);
    if (*std::ranges::max_element(shares.values()) == 0) return {};
    const Grid<float> toWater = cellsTo(shares, 1, static_cast<float>(margin));
    const Grid<float> toLand = cellsTo(shares, 0, static_cast<float>(margin));
    Grid<float> distance(shares.size() - 2 * margin);
    for (int y = 0; y < distance.height(); ++y) {
        for (int x = 0; x < distance.width(); ++x) {
            const ivec2 c = ivec2(x, y) + margin;
            distance.at(x, y) = shares.at(c.x, c.y) >= 0.5F ? toLand.at(c.x, c.y) : -toWater.at(c.x, c.y);
        }
    }
    return distance;
}

std::vector<Shore> ShoreField::shoresAt(std::span<const dvec2> points, double spacingMetres) const {
    const int level = raster_.levelFor(spacingMetres);
    const auto reach = static_cast<float>(reachCells(level));
    const auto cellMetres = static_cast<float>(std::ldexp(raster_.cellMetres(), level));
    const auto shoreAt = [&](const Grid<float>& block, dvec2 cell, RasterPoint point) -> Shore {
        float cells = block.at(static_cast<int>(cell.x), static_cast<int>(cell.y));
        dvec2 offset(0);
        if (std::abs(cells) < reach + kSlackCells) {
            offset = level == 0 ? wander(raster_, point, spacingMetres, edges_) : dvec2(0);
            cells = level == 0 ? kSwellCells : 0;
            visitSpline(block, cell + offset, [&](float value, float weight) { cells += weight * value; });
            point.pixel += offset;
        }
        return {cells > -reach ? std::min(cells, reach) * cellMetres : Shore::kInland, point.pixel, offset};
    };

    CellMemo<std::shared_ptr<const Grid<float>>> blocks;
    std::vector<Shore> shores;
    shores.reserve(points.size());
    for (const dvec2 pixel : raster_.pixelsOf(points, spacingMetres)) {
        const BlockPlace place(glm::clamp(pixel, dvec2(0), dvec2(raster_.file().size())), level);
        const RasterPyramid::Key key{level, place.block.x, place.block.y};
        const auto& block =
            blocks.get(place.block, [&] { return blocks_.get(key, [&] { return produce(key); }); });
        shores.push_back(block->width() > 0 ? shoreAt(*block, place.cell, {points[shores.size()], pixel})
                                            : Shore{});
    }
    return shores;
}

}  // namespace verdure
