#include "render/scene/land/class_census.hpp"

#include "render/core/grid_parts.hpp"

namespace verdure {
namespace {

constexpr int kMaxCensusCells = 2048;
constexpr size_t kMaxUnlisted = 1000;

Box2 pixelsUnder(const GroundRaster& raster, const Box2& boundsGround) {
    if (raster.file().wraps()) return {dvec2(0), raster.file().size()};
    constexpr int kSteps = 8;
    std::vector<dvec2> points;
    for (int y = 0; y <= kSteps; ++y) {
        for (int x = 0; x <= kSteps; ++x)
            points.push_back(boundsGround.min + dvec2(x, y) / double{kSteps} * boundsGround.size());
    }
    Box2 pixels;
    for (const dvec2 pixel : raster.pixelsOf(points, 0)) pixels.add(pixel);
    return pixels.clippedTo({dvec2(0), raster.file().size()});
}

Wetness wetnessOf(const LandClass& land) {
    if (!land.water) return Wetness::Land;
    return land.sea ? Wetness::Sea : Wetness::Water;
}

}  // namespace

Grid<int> classIndices(const Grid<float>& values, const Legend& legend) {
    Grid<int> indices(values.size());
    for (size_t cell = 0; cell < values.values().size(); ++cell) {
        const float value = values.values()[cell];
        const bool repeats = cell > 0 && value == values.values()[cell - 1];
        indices.values()[cell] = repeats ? indices.values()[cell - 1] : legend.indexOf(value);
    }
    return indices;
}

ClassCensus::ClassCensus(const GroundRaster& raster, const Legend& legend, const Box2& boundsGround)
    : shares(legend.classes.size(), 0) {
    const Box2 pixels = pixelsUnder(raster, boundsGround);
    if (std::min(pixels.size().x, pixels.size().y) <= 0) return;
    while (std::ldexp(std::max(pixels.size().x, pixels.size().y), -level) > kMaxCensusCells) ++level;
    origin = ivec2(pixels.min) >> level;
    const ivec2 last = (ivec2(glm::ceil(pixels.max)) - 1) >> level;
    const Grid<float> values = raster.file().pick(level, origin, last - origin + 1);
    const Grid<int> indices = classIndices(values, legend);

    wetness = Grid<Wetness>(values.size(), Wetness::Unclassed);
    float total = 0;
    for (size_t cell = 0; cell < indices.values().size(); ++cell) {
        const int index = indices.values()[cell];
        if (index == Legend::kNoData) continue;
        ++total;
        if (index == Legend::kUnlisted) {
            ++unlistedShare;
            if (unlisted.size() < kMaxUnlisted) unlisted.insert(values.values()[cell]);
        } else {
            ++shares[index];
            wetness.values()[cell] = wetnessOf(legend.classes[index]);
        }
    }
    for (float& share : shares) share /= std::max(total, 1.0F);
    unlistedShare /= std::max(total, 1.0F);
}

Wetness ClassCensus::wetnessAt(dvec2 pixel) const {
    const ivec2 cell = (ivec2(glm::floor(pixel)) >> level) - origin;
    return isInGrid(cell, wetness.size()) ? wetness.at(cell.x, cell.y) : Wetness::Unclassed;
}

}  // namespace verdure
